#!/usr/bin/env bash
# Builds the libraries for WebAssembly into $BOCHNER_WEB_PREFIX, with their licences and sources, which
# come from this system's Debian mirror. The tools in $BOCHNER_WEB_TOOLS come from conda-forge.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source "$here/environment.sh"
prefix=$BOCHNER_WEB_PREFIX
platform=WebAssembly cc="emcc $BOCHNER_WEB_FLAGS" ar=emar shared=OFF
patches=$(cksum <"$here/qt.patch")
source "$here/../libraries.sh"

build_from_debian() {
  rm -rf "$prefix/include/eigen3"
  take_from_debian
  # Emscripten translates Eigen's code for SSE, but not a header and some assembly that are x86's alone.
  rm "$prefix/include/eigen3" && cp -r /usr/include/eigen3 "$prefix/include"
  sed -i '/<mmintrin.h>/d; s/EIGEN_COMP_GNUC && EIGEN_COMP_GNUC < 63/0/' \
    "$prefix"/include/eigen3/Eigen/src/Core/{util/ConfigureVectorization.h,arch/SSE/PacketMath.h}
  licence Emscripten "$EMSDK"/lib/emscripten-4.0.9/{LICENSE,system/lib/{libc/musl/COPYRIGHT,libcxx/LICENSE.TXT}}
}

build_qt() {
  unpack q/qt6-base/qt6-base_6.8.2+dfsg.orig.tar.xz \
    e0dddfea4dabb8ae4ad9224d674bef21cd101a6a5126fe988e3af69b251260b8
  patch -p1 <"$here/qt.patch"
  local unused=(concurrent dbus network printsupport sql xml vulkan zstd gif ico
    calendarwidget colordialog fontdialog graphicsview mdiarea textodfwriter wizard)
  cmake_install . -DQT_QMAKE_TARGET_MKSPEC=wasm-emscripten -DINPUT_opengl=no -DQT_UNITY_BUILD=ON \
    -DFEATURE_{thread,wasm_exceptions,wasm_simd128,optimize_size}=ON \
    $(printf -- '-DFEATURE_%s=OFF ' "${unused[@]}")
  licences_of_qt
}

# A browser has no printer, so PDF files are written with QPdfWriter.
build_qcustomplot() {
  unpack_qcustomplot
  sed -i 's/PrintSupport/Widgets/g' CMakeLists.txt qcustomplot.h
  cmake_install . -DUSE_QT_VERSION=6 -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG -DQT_NO_PRINTER'
}

# Only SHA-256 is needed, and Nettle's own configuration takes minutes under Emscripten.
build_nettle() {
  unpack_nettle
  static_library nettle sha256.c sha256-compress-n.c write-be32.c
  install -D -m 644 -t "$prefix/include/nettle" sha2.h nettle-types.h
  printf 'Name: Nettle\nDescription: SHA-256\nVersion: 3.10.1\nLibs: -L%s -lnettle\n' "$prefix/lib" \
    >"$prefix/lib/pkgconfig/nettle.pc"
}

# Debian 12's version has no doubles for WebAssembly.
build_highway() {
  unpack h/highway/highway_1.2.0.orig.tar.gz \
    7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343
  sed -i /-fno-exceptions/d CMakeLists.txt # Emscripten refuses it beside -fwasm-exceptions.
  cmake_install . -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
  cp -r hwy/contrib "$prefix/include/hwy"
  licence Highway LICENSE
}

build_all qt svg_writer qcustomplot zlib bzip2 xz zstd expat nettle giflib highway libsvm libarchive
