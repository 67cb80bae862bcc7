#!/usr/bin/env bash
# run.sh GSGC [PLATFORM...]
# Builds the VM for each platform, by default all, and checks the pinned hash there. `./dev platforms`
# installs what this needs.
set -euo pipefail
cd "$(dirname "$0")/../.."
gsgc=$1 platforms=("${@:2}")
((${#platforms[@]})) ||
  platforms=(gcc-O0 gcc-O3 clang-O0 clang-O3 switch aarch64 wasm mingw threads)
graphs=build-platforms/graphs
gcc=(-DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++)
clang=(-DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19)

# build TARGET FLAGS [CMAKE_OPTION...]. With no build type, nothing overrides the flags.
build() {
  cmake -S tests/platforms/alone -B "$folder" -G Ninja --log-level=WARNING -DGSG_WERROR=ON \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 \
    -DCMAKE_CXX_FLAGS="$2" "${@:3}" >/dev/null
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
  echo "-DGSG_FLATBUFFERS_INCLUDE=$PWD/$folder/include"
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
for platform in "${platforms[@]}"; do
  folder=build-platforms/$platform
  printf '%-10s' "$platform"
  case $platform in
    gcc-O[03]) check_hash "${platform#gcc}" "${gcc[@]}" ;;
    clang-O[03]) check_hash "${platform#clang}" "${clang[@]}" ;;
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
