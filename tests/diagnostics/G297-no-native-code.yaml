# `--native` builds a graph with the C++ compiler that `CXX` names, or else with `c++`, and that is
# missing or failed. Install a C++20 compiler, or leave the option out.
# tested by: NativeCommands.SayWhenThereIsNoCompiler
