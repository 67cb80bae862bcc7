# An `.svg` or `.html` picture is laid out by Graphviz, which is missing or failed, or the graph is
# too large for it. Install Graphviz, or write a `.dot` file.
# tested by: View.SaysWhatToInstallWithoutGraphviz
