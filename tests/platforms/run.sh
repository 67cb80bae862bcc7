#!/usr/bin/env bash
# run.sh GSGC [PLATFORM...]
# Builds the VM for each platform, by default all, and checks the pinned hash there. `./dev platforms`
# installs what this needs.
set -euo pipefail
cd "$(dirname "$0")/../.."
gsgc=$(realpath "$1") platforms=("${@:2}")
((${#platforms[@]})) || platforms=(
  {gcc,clang}-{O0,O3,O0-fast,Ofast,parts} switch x87 i686 aarch64 arm wasm mingw threads refusals
)
builds=${GSG_PLATFORMS_FOLDER:-$PWD/build-platforms}
graphs=$builds/graphs
fast_math_parts='-ffinite-math-only -fassociative-math -freciprocal-math -fno-signed-zeros'
fast_math_parts+=' -fno-trapping-math -ffp-contract=fast'
gcc=(-DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++)
clang=(-DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19)

# build TARGET FLAGS [CMAKE_OPTION...]. With no build type, nothing overrides the flags.
build() {
  cmake -S tests/platforms/alone -B "$folder" -G Ninja --log-level=WARNING -DGSG_WERROR=ON \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 \
    -DGSG_COMPILER="$gsgc" -DCMAKE_CXX_FLAGS="$2" "${@:3}" >/dev/null
  cmake --build "$folder" --target "$1" >"$folder/log" || {
    cat "$folder/log"
    return 1
  }
}

# check_hash FLAGS [CMAKE_OPTION...]
check_hash() {
  build pinned_hash "$@"
  "$folder/pinned_hash" "$graphs"
}

# cross_build SYSTEM TRIPLET FLAGS
cross_build() {
  build pinned_hash "$3" -DCMAKE_SYSTEM_NAME="$1" -DCMAKE_EXE_LINKER_FLAGS=-static \
    -DCMAKE_C_COMPILER="$2-gcc" -DCMAKE_CXX_COMPILER="$2-g++" "$(lend_flatbuffers)"
}

# A cross compiler must see the flatbuffers headers, and none of the others that are beside them.
lend_flatbuffers() {
  mkdir -p "$folder/include"
  ln -sfn /usr/include/flatbuffers "$folder/include/flatbuffers"
  echo "-DGSG_FLATBUFFERS_INCLUDE=$folder/include"
}

# The linker may replace an inline function of the standard library with the game's copy, so at -O0,
# where nothing is inlined, the VM must define none that takes or gives a float.
check_inline_functions() {
  local defined
  defined=$(nm --demangle --defined-only "$folder/gsg/vm/libgsg_vm.a" | grep ' W .*std::')
  if grep -E ' W (.* )?std::([a-z_]+(<[a-z]+>)?\((float|double)\b|numeric_limits<(float|double)>)' \
    <<<"$defined"; then
    echo "Use those of schema/math/exact.hpp in place of these."
    return 1
  fi
}

# Without our CMake files to turn them off, these options must stop the build.
check_refusals() {
  local option options=(-ffast-math -Ofast -ffinite-math-only -funsafe-math-optimizations
    -freciprocal-math -fno-signed-zeros -fsingle-precision-constant)
  [[ $(uname -m) != x86_64 ]] || options+=(-mfpmath=387)
  g++ -std=c++20 -I. -fsyntax-only schema/math/wide.cpp
  for option in "${options[@]}"; do
    if g++ -std=c++20 -I. -fsyntax-only "$option" schema/math/wide.cpp 2>/dev/null; then
      echo "$option is not refused"
      return 1
    fi
  done
  echo "unsafe options are refused"
}

check_wasm() {
  # Compiling synchronously avoids `fetch`, which Node has but can't use for a file.
  # Linking at -O0 leaves out the JavaScript minifier, and keeps the optimised objects.
  build pinned_hash '-O2 -msimd128' "$(lend_flatbuffers)" \
    --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
    -DCMAKE_EXE_LINKER_FLAGS='-O0 -sNODERAWFS -sWASM_ASYNC_COMPILATION=0 -sEXIT_RUNTIME'
  node "$folder/pinned_hash.js" "$graphs"
}

"$gsgc" compile tests/platforms/graphs/*.yaml -o "$graphs/"
"$gsgc" compile tests/platforms/hive -o "$graphs/"
for platform in "${platforms[@]}"; do
  folder=$builds/$platform
  compiler=("${gcc[@]}")
  [[ $platform != clang-* ]] || compiler=("${clang[@]}")
  printf '%-15s' "$platform"
  case $platform in
    gcc-O[03] | clang-O[03]) check_hash "-${platform#*-}" "${compiler[@]}" ;;
    gcc-O0-fast | clang-O0-fast)
      check_hash '-O0 -ffast-math -fshort-enums' "${compiler[@]}" -DGAME_ONLY_OPTIONS=-fno-short-enums
      check_inline_functions
      ;;
    gcc-Ofast | clang-Ofast)
      check_hash '-Ofast -march=native -ffp-contract=fast -Wno-deprecated' "${compiler[@]}" \
        -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON -DGAME_ONLY_OPTIONS=-fshort-enums
      ;;
    gcc-parts | clang-parts)
      check_hash '-O2 -march=native' "${compiler[@]}" -DLINKED_OPTIONS="${fast_math_parts// /;}"
      ;;
    x87) check_hash '-O1 -mfpmath=387' "${gcc[@]}" ;;
    i686)
      cross_build Linux i686-linux-gnu '-O1 -msse2 -mfpmath=387'
      qemu-i386 "$folder/pinned_hash" "$graphs"
      ;;
    arm)
      cross_build Linux arm-linux-gnueabihf '-O1 -mfpu=neon -ffast-math -fshort-enums -Wno-psabi'
      qemu-arm "$folder/pinned_hash" "$graphs"
      ;;
    refusals) check_refusals ;;
    switch) check_hash -O0 "${clang[@]}" -DGSG_SWITCH_DISPATCH=ON ;;
    aarch64)
      cross_build Linux aarch64-linux-gnu -O2
      qemu-aarch64 "$folder/pinned_hash" "$graphs"
      ;;
    wasm) check_wasm ;;
    mingw)
      cross_build Windows x86_64-w64-mingw32 -O0
      echo "compiles and links"
      ;;
    threads)
      build shared_program '-g1 -fsanitize=thread' "${clang[@]}"
      "$folder/shared_program" "$graphs"
      echo "no data race"
      ;;
    *)
      echo "is not a platform that this script knows"
      exit 2
      ;;
  esac
done
