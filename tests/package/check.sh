#!/usr/bin/env bash
# Gets gsg in each way that a game can, and uses it outside the checkout. Run it as ./dev package.
# CMake takes the compilers, their flags, a launcher and the build type from the environment.
# GSG_GAME_CMAKE_BIN may name the folder of another cmake, such as 3.20, to build the games with.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
without_compiler_packages=(-DCMAKE_DISABLE_FIND_PACKAGE_{yaml-cpp,nlohmann_json,fmt,pugixml,CLI11}"=ON")

fail() {
  echo "Failed: $*" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  "$@" >"$work/log" 2>&1 || { cat "$work/log"; fail "$*"; }
}

# build SOURCE FOLDER [CMAKE_OPTION...]
build() {
  quietly cmake -S "$1" -B "$2" "${@:3}"
  quietly cmake --build "$2"
}

# build_and_test SOURCE [CMAKE_OPTION...]
build_and_test() {
  build "$1" "$1/build" "${@:2}"
  quietly ctest --test-dir "$1/build" --output-on-failure --no-tests=error
}

# check_rebuilding FOLDER, of the C++ host. Its system file is named in no CMakeLists.txt.
check_rebuilding() {
  quietly cmake --build "$1/build"
  if grep -q 'Compiling graph' "$work/log"; then fail "a graph was rebuilt for no reason"; fi
  touch "$1/village.system.yaml"
  quietly cmake --build "$1/build"
  grep -q 'Compiling graph' "$work/log" || fail "touching the system rebuilt no graph"
  if grep -q 'Building CXX' "$work/log"; then fail "an unchanged header rebuilt the game"; fi
  sed -i.bak 's/coins/money/g' "$1/courier.yaml"
  if cmake --build "$1/build" >"$work/log" 2>&1; then fail "a rename did not break the build"; fi
  grep -q 'error.*coins' "$work/log" || fail "the build broke without naming the variable"
}

# check_pkg_config PREFIX FOLDER
check_pkg_config() {
  local flags found
  found=$(find "$1" -name gsg.pc)
  export PKG_CONFIG_PATH=${found%/*}
  read -ra flags <<<"$(pkg-config --cflags --libs gsg) -Wl,-rpath,$(pkg-config --variable=libdir gsg)"
  quietly "${CC:-cc}" -std=c99 "$2/c_host/main.c" -o "$2/c" "${flags[@]}"
  quietly "$2/c" "$2/c_host/build/turret.gsgb"
  quietly "${CXX:-c++}" -std=c++17 -I "$2/cpp_host/build" "$2/cpp_host/main.cpp" -o "$2/cpp" \
    "${flags[@]}"
  quietly "$2/cpp" "$2"/cpp_host/build/{courier.gsgb,patched/courier.gsgb,courier.save}
}

# check_no_other_package FOLDER, of a game that did not ask for the compiler.
check_no_other_package() {
  if grep -E '^(yaml-cpp|nlohmann_json|fmt|pugixml)_DIR' "$1/build/CMakeCache.txt"; then
    fail "find_package(gsg) looked for the compiler's dependencies"
  fi
}

# check_installed NAME PREFIX
check_installed() {
  echo "Using $1"
  local game=$work/game PATH=${GSG_GAME_CMAKE_BIN:+$GSG_GAME_CMAKE_BIN:}$PATH
  rm -rf "$game"
  cp -R "$checkout/examples" "$game"
  quietly "$2/bin/gsgc" compile "$game/door/door.yaml"
  quietly "$2/bin/gsgc" run "$game/door/door.gsgb" --scenario "$game/door/door.test.yaml"
  grep -q 'Open at 90 degrees' "$work/log" || fail "the door did not open"
  quietly "$2/bin/gsgc" view "$game/door/door.yaml" -o "$game/door.html"
  build_and_test "$game/c_host" -DCMAKE_PREFIX_PATH="$2"
  check_no_other_package "$game/c_host"
  build_and_test "$game/cpp_host" -DCMAKE_PREFIX_PATH="$2" "${without_compiler_packages[@]}"
  build_and_test "$game/editor" -DCMAKE_PREFIX_PATH="$2"
  check_pkg_config "$2" "$game"
  check_rebuilding "$game/cpp_host"
}

echo "Building static packages"
packages=$checkout/build-package
build "$checkout" "$packages" -DGSG_BUILD_TESTS=OFF
rm -f "$packages"/*.{tar.gz,deb}
quietly cpack --config "$packages/CPackConfig.cmake" -B "$packages"
mkdir "$work/archive"
tar -xzf "$packages"/*.tar.gz -C "$work/archive" --strip-components=1
check_installed "the TGZ" "$work/archive"
dpkg-deb --extract "$packages"/*.deb "$work/debian"
check_installed "the DEB" "$work/debian/usr"

echo "Fetching the VM alone from a git URL"
cp -R "$checkout/tests/package/fetch" "$work/fetch"
cp "$checkout"/examples/c_host/{main.c,turret.yaml} "$work/fetch"
build_and_test "$work/fetch" -DGSG_URL="file://$checkout" "${without_compiler_packages[@]}" \
  -DGSG_COMMIT="$(git -C "$checkout" rev-parse HEAD)" -DGSG_COMPILER="$work/archive/bin/gsgc"

echo "Building shared libraries from a git URL"
quietly git clone "file://$checkout" "$work/clone"
build "$work/clone" "$work/clone/build" -DGSG_BUILD_TESTS=OFF -DBUILD_SHARED_LIBS=ON \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16
quietly cmake --install "$work/clone/build" --prefix "$work/shared"
rm -rf "$work/clone"
check_installed "the shared build" "$work/shared"

echo "All of them work. The packages are:"
ls "$packages"/*.{tar.gz,deb}
