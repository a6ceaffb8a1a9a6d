#!/usr/bin/env bash
# Builds the libraries of the Windows version into $BOCHNER_WINDOWS_PREFIX, with their licences.
# Sources come from this system's Debian mirror, and OpenBLAS and ICU from conda-forge. A step runs again
# only when its own text has changed.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
prefix=$BOCHNER_WINDOWS_PREFIX
mingw=x86_64-w64-mingw32

# unpack POOL_PATH SHA256: unpacks into the current folder.
unpack() {
  local mirror
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -n 1)
  /usr/lib/apt/apt-helper -qq download-file "${mirror}pool/main/$1" source.tar "SHA256:$2"
  tar -xf source.tar --strip-components=1
}

# licence NAME FILE…
licence() { install -D -m 644 -t "$prefix/licences/$1" "${@:2}"; }

# cmake_install SOURCE_FOLDER [OPTION…]
cmake_install() {
  cmake -S "$1" -B out -G Ninja -Wno-dev --toolchain "$here/toolchain.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_SHARED_LIBS=OFF \
    -DBUILD_TESTING=OFF "${@:2}"
  cmake --build out --parallel "$(nproc)" --target install
}

# static_library NAME SOURCE_OR_FLAG…: for those whose own build cannot cross-compile.
static_library() {
  $mingw-gcc-posix -O2 -DNDEBUG -c "${@:2}"
  $mingw-ar rcs "$prefix/lib/lib$1.a" ./*.o
}

# from_conda PACKAGE: unpacks into root/. These are Microsoft's compiler's builds, so only those with
# an interface in plain C can serve.
from_conda() {
  CONDA_SUBDIR=win-64 CONDA_PKGS_DIRS=$PWD/packages \
    "$BOCHNER_CONDA" create -y -q -p "$PWD/root" --no-deps -c conda-forge "$1"
  mkdir -p "$prefix/licences"
  cp -rT "$(find packages -path '*/info/licenses')" "$prefix/licences/${1%%=*}"
}

build_runtime() {
  from_conda vc14_runtime=14.44.35208
  cp root/Library/bin/{msvcp140,vcruntime140,vcruntime140_1}.dll "$prefix/bin"
}

# Qt needs this to read text that is not Unicode.
build_icu() {
  from_conda icu=78.3
  cp root/Library/bin/icu{dt,in,uc}78.dll "$prefix/bin"
  cp root/Library/lib/icu{dt,in,uc}.lib "$prefix/lib"
  cp -r root/Library/include/unicode "$prefix/include"
}

build_qt() {
  unpack q/qt6-base/qt6-base_6.4.2+dfsg.orig.tar.xz \
    4f14b89a9463a540fd84a6718b8519a2297119b454ef547721015a9e9019ae9e
  # Debian has removed the header for drawing tablets, and the Direct2D plugin is not shipped.
  sed -i 's/QT_CONFIG(tabletevent)/0/; s/QT_FEATURE_tabletevent/FALSE/' \
    src/plugins/platforms/windows/{*.cpp,*.h,CMakeLists.txt}
  sed -i '/add_subdirectory(direct2d)/d' src/plugins/platforms/CMakeLists.txt
  # This compiler frees a thread's variables before it runs their destructors, so this one gets none.
  sed -i 's/^\(static thread_local\) \(.*\) jitStacks;/\1 auto\& jitStacks = *new \2;/' \
    src/corelib/text/qregularexpression.cpp
  cmake_install . -DBUILD_SHARED_LIBS=ON -DINPUT_opengl=no -DQT_BUILD_TOOLS_BY_DEFAULT=OFF \
    -DFEATURE_icu=ON -DFEATURE_{concurrent,dbus,network,sql,xml,vulkan,system_zlib,zstd}=OFF
  licence Qt LICENSES/*
  (cd src && find 3rdparty -iregex '.*/\(licen[cs]e\|copying\|copyright\)[^/]*' -type f \
    -exec cp --parents -t "$prefix/licences/Qt" {} +)
}

# Of Qt SVG, only the writer is needed. Debian 13's compiles against Qt 6.4 as it is.
build_svg_writer() {
  unpack q/qt6-svg/qt6-svg_6.8.2.orig.tar.xz \
    aa2579f21ca66d19cbcf31d87e9067e07932635d36869c8239d4decd0a9dc1fa
  cmake_install "$here/svg_writer" -DSOURCES="$PWD/src/svg"
}

build_qcustomplot() {
  unpack q/qcustomplot/qcustomplot_2.1.0+dfsg1.orig.tar.gz \
    b633167e3d4352ea5aa66bb7d51f7db43b82558cdab9231823ae8af338ab22d4
  unpack q/qcustomplot/qcustomplot_2.1.0+dfsg1-3.1.debian.tar.xz \
    d176bc930aae1f5e3152fa55a6488c21791db4efc0fcc243998aedee1338ce4c
  cat patches/*.patch | patch -p1 --binary # They add a CMake build, and support for Qt 6.
  sed -i 's/SHARED qcustomplot/STATIC qcustomplot/; /COMPILE_LIBRARY/d' CMakeLists.txt
  cmake_install . -DUSE_QT_VERSION=6 -DCMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG'
  licence QCustomPlot GPL.txt
}

build_zlib() {
  unpack z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz \
    60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  static_library z ./*.c
  cp zlib.h zconf.h "$prefix/include"
  licence zlib LICENSE
}

build_bzip2() {
  unpack b/bzip2/bzip2_1.0.8.orig.tar.gz \
    ab5a03176ee106d3f0fa90e381da478ddae405918153cca248e682cd0c4a2269
  static_library bz2 {blocksort,bzlib,compress,crctable,decompress,huffman,randtable}.c
  cp bzlib.h "$prefix/include"
  licence bzip2 LICENSE
}

build_xz() {
  unpack x/xz-utils/xz-utils_5.8.1.orig.tar.xz \
    0b54f79df85912504de0b14aec7971e3f964491af1812d83447005807513cd9e
  cmake_install . -DXZ_{NLS,DOC,TOOL_XZ,TOOL_XZDEC,TOOL_LZMADEC,TOOL_LZMAINFO}=OFF -DXZ_THREADS=no
  licence xz COPYING COPYING.0BSD
}

build_zstd() {
  unpack libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz \
    0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
  static_library zstd -O1 -DZSTD_DISABLE_ASM lib/{common,compress,decompress}/*.c
  cp lib/zstd.h lib/zstd_errors.h "$prefix/include"
  licence Zstandard LICENSE
}

build_libarchive() {
  unpack liba/libarchive/libarchive_3.7.4.orig.tar.xz \
    f887755c434a736a609cbd28d87ddbfbe9d6a3bb5b703c22c02f6af80a802735
  cmake_install . -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG' \
    -DENABLE_{ACL,CAT,CNG,CPIO,EXPAT,ICONV,LIBB2,LIBXML2,LZ4,OPENSSL,PCREPOSIX,PCRE2POSIX}=OFF \
    -DENABLE_{TAR,TEST,UNZIP,WERROR,XATTR}=OFF
  licence libarchive COPYING
}

build_expat() {
  unpack e/expat/expat_2.7.1.orig.tar.gz \
    85372797ff0673a8fc4a6be16466bb5a0ca28c0dcf3c6f7ac1686b4a3ba2aabb
  cmake_install expat -DEXPAT_BUILD_{DOCS,EXAMPLES,TESTS,TOOLS}=OFF
  licence Expat expat/COPYING
}

build_nettle() {
  unpack n/nettle/nettle_3.10.1.orig.tar.gz \
    b0fcdd7fc0cdea6e80dcf1dd85ba794af0d5b4a57e26397eee3bc193272d9132
  ./configure --host=$mingw --prefix="$prefix" --libdir="$prefix/lib" CC=$mingw-gcc-posix \
    --disable-{documentation,openssl,public-key,shared}
  make -j "$(nproc)" install-static install-headers install-pkgconfig
  licence Nettle COPYING.LESSERv3
}

build_giflib() {
  unpack g/giflib/giflib_5.2.2.orig.tar.gz \
    be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb
  static_library gif {dgif_lib,egif_lib,gif_err,gif_hash,gifalloc,openbsd-reallocarray,quantize}.c
  # Debian's build has the quantiser too, which is otherwise kept for GIFLIB's own programs.
  { cat gif_lib.h; echo 'extern "C"'; sed -n '/GifQuantizeBuffer/,/;/p' getarg.h | sed s/^extern//; } \
    >"$prefix/include/gif_lib.h"
  licence GIFLIB COPYING
}

build_highway() {
  unpack h/highway/highway_1.0.3.orig.tar.gz \
    566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e
  cmake_install . -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
  cp -r hwy/contrib "$prefix/include/hwy"
  licence Highway LICENSE
}

build_libsvm() {
  unpack libs/libsvm/libsvm_3.24+ds.orig.tar.xz \
    fd8fbf3179765dfcfdf949184b4b2c3c1a3a03834549ce48d42cd0269858f8c3
  static_library svm svm.cpp
  install -D -t "$prefix/include/libsvm" svm.h
  licence LIBSVM COPYRIGHT
}

# This build chooses its kernels at run time. It comes without headers, but Debian's serve.
build_openblas() {
  from_conda libopenblas=0.3.31=pthreads_h877e47f_0
  cp root/Library/bin/openblas.dll "$prefix/bin"
  cp /usr/include/lapack*.h /usr/include/x86_64-linux-gnu/openblas-pthread/cblas.h "$prefix/include"
  sed s/OS_LINUX/OS_WINDOWS/ /usr/include/x86_64-linux-gnu/openblas-pthread/openblas_config.h \
    >"$prefix/include/openblas_config.h"
  for name in openblas lapacke; do
    printf 'Name: %s\nDescription:\nVersion: 0.3.31\nLibs: -L%s -lopenblas\n' $name "$prefix/lib" \
      >"$prefix/lib/pkgconfig/$name.pc"
  done
  $mingw-objdump -p root/Library/bin/openblas.dll |
    sed -n '1s/.*/EXPORTS/p; /Name Pointer\] Table/,/^$/s/^\t\[ *[0-9]*\] //p' >openblas.def
  $mingw-dlltool -d openblas.def -D openblas.dll -l "$prefix/lib/libopenblas.dll.a"
}

# Libraries of headers alone, and the compiler's own, are taken from Debian as they are.
build_from_debian() {
  ln -sf -t "$prefix/include" \
    /usr/include/{boost,eigen3,fast_float,LBFGS.h,LBFGSB.h,LBFGSpp,nanoflann.hpp,protozero}
  cp -r /usr/share/eigen3 "$prefix/share"
  for file in libgcc_s_seh-1.dll libstdc++-6.dll libwinpthread-1.dll; do
    $mingw-strip -o "$prefix/bin/$file" "$($mingw-g++-posix -print-file-name=$file)"
  done
  licence Boost /usr/share/doc/libboost[0-9].[0-9][0-9]-dev/copyright
  for pair in Eigen:libeigen3-dev fast_float:libfast-float-dev LBFGS++:liblbfgspp-dev \
    nanoflann:libnanoflann-dev protozero:libprotozero-dev GCC:gcc-mingw-w64-base \
    mingw-w64:mingw-w64-common; do
    licence "${pair%:*}" "/usr/share/doc/${pair#*:}/copyright"
  done
}

mkdir -p "$prefix"/{bin,include,lib/pkgconfig,share,built}
for name in from_debian zlib bzip2 xz zstd libarchive expat nettle giflib highway libsvm \
  runtime openblas icu qt svg_writer qcustomplot; do
  recipe=$(declare -f "build_$name")
  [[ $(cat "$prefix/built/$name" 2>/dev/null) == "$recipe" ]] && continue
  echo "Building $name for Windows; the log is $prefix/built/$name.log" >&2
  folder=$prefix/work/$name
  rm -rf "$folder" && mkdir -p "$folder"
  (cd "$folder"; "build_$name") &>"$prefix/built/$name.log"
  echo "$recipe" >"$prefix/built/$name"
  rm -rf "$folder"
done
