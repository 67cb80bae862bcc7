# An `.svg` picture is laid out by Graphviz, which is missing or failed, or the graph is too large
# for it. Install Graphviz, or write an `.html` or `.dot` file.
# tested by: View.SaysWhatToInstallWithoutGraphviz
