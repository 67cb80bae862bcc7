#!/usr/bin/env bash
# check_symbols.sh LIBRARY: it neither defines nor needs a symbol that could be merged with those of
# an engine's own flatbuffers, or of the code that flatc generates for our compiler. And it can
# only allocate with malloc, which is what tests/vm/allocation_test.cpp counts.
set -euo pipefail

symbols=$(nm --demangle --extern-only "$1")
grep -q ' T gsg_program_load$' <<<"$symbols"
if grep -E '\b(flatbuffers|gsg::fb)::' <<<"$symbols"; then
  echo "The VM leaks these symbols."
  exit 1
fi
allocators='operator new|calloc|realloc|aligned_alloc|posix_memalign|memalign|strn?dup|mmap'
if grep -E " U ($allocators)" <<<"$symbols"; then
  echo "The VM allocates with these."
  exit 1
fi
