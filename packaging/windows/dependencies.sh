#!/usr/bin/env bash
# Builds the libraries of the Windows version into $BOCHNER_WINDOWS_PREFIX, with their licences and
# sources, which come from this system's Debian mirror. No binary from Microsoft's compiler can serve,
# because it would need Microsoft's runtime, which may not be shipped with code under the GPL.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
prefix=$BOCHNER_WINDOWS_PREFIX
mingw=x86_64-w64-mingw32

mirror() { apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -n 1; }

# unpack POOL_PATH SHA256: unpacks into the current folder, and keeps the archive in $sources.
unpack() {
  local file=${1##*/} address
  address=$(mirror)pool/main/$1
  # The source package holds each archive, so it still builds once Debian has dropped a version.
  [[ ! -f $packaged/$file ]] || address=copy:$packaged/$file
  /usr/lib/apt/apt-helper -qq download-file "$address" "$sources/$file" "SHA256:$2"
  tar -xf "$sources/$file" --strip-components=1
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

# Qt needs this to read text that is not Unicode. Its own build would first make all of its tools
# for Linux, only to wrap the data that the archive already holds.
build_icu() {
  unpack i/icu/icu_76.1.orig.tar.gz \
    dfacb46bfe4747410472ce3e1144bf28a102feeaa4e3875bac9b4c6cf30f4f3e
  sed -i '1i #define U_STATIC_IMPLEMENTATION' source/common/unicode/uconfig.h
  cmake_install "$here/icu" -DSOURCES="$PWD/source"
  licence ICU LICENSE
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
  (cd src && find . -type f \( -name qt_attribution.json -o -name FTL.TXT \
    -o -iregex '.*/[^/]*\(licen[cs]e\|copying\|copyright\)[^/]*' \) ! -name '*.png' ! -path '*/src/tools/*' \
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

# This build chooses its kernels at run time. It has threads only because the serial build makes its
# callers take turns.
build_openblas() {
  unpack o/openblas/openblas_0.3.29+ds.orig.tar.xz \
    eb691e2cff83799400da22aa6ab93ebaa346ad317fea578b7ae119e226ce1b01
  local kernels='HASWELL SKYLAKEX ZEN SANDYBRIDGE NEHALEM CORE2'
  kernels+=' BARCELONA BULLDOZER PILEDRIVER STEAMROLLER EXCAVATOR'
  local flags='-O2 -Wa,-muse-unaligned-vector-move' # toolchain.cmake gives the reason.
  # Thousands of small files include windows.h, and compile three times as fast without these parts.
  flags+=$(printf ' -D%s' WIN32_LEAN_AND_MEAN NO{GDI,IME,MCX,SERVICE,USER} _X86INTRIN_H_INCLUDED)
  local options=(HOSTCC=gcc CC=$mingw-gcc-posix AR=$mingw-ar RANLIB=$mingw-ranlib
    FC=$mingw-gfortran-posix F_COMPILER=GFORTRAN
    BINARY=64 TARGET=PRESCOTT DYNAMIC_ARCH=1 DYNAMIC_LIST="$kernels" BUILD_{SINGLE,DOUBLE}=1
    USE_THREAD=1 NUM_THREADS=128 NO_{LAPACKE,SHARED}=1 COMMON_OPT="$flags")
  make -j "$(nproc)" libs "${options[@]}"
  make install PREFIX="$prefix/openblas" "${options[@]}"
  cp "$prefix"/openblas/include/{cblas,openblas_config}.h "$prefix/include"
  $mingw-gcc-posix -O2 -I. -c exports/dllinit.c -o "$prefix/openblas/dllinit.o"
  licence OpenBLAS LICENSE
}

# lapack_routine NAME [OPTION…]: compiles it, unless OpenBLAS has it, and then every routine that it calls.
lapack_routine() {
  local name=${1%_} file called
  file=$(find SRC INSTALL LAPACKE/{src,utils} -maxdepth 1 -iname "$name.[cf]" -o -iname "$name.f90")
  [[ $file && ! -f $name.o ]] && ! grep -qx "$1" provided || return 0
  $mingw-gcc-posix -O2 -DNDEBUG -ILAPACKE/include -c "$file" -o "$name.o" "${@:2}"
  for called in $($mingw-nm -uj "$name.o"); do lapack_routine "$called" "${@:2}"; done
}

# Debian takes LAPACK out of OpenBLAS. This puts the routines that Bochner calls into one DLL with it.
build_lapack() {
  unpack l/lapack/lapack_3.12.1.orig.tar.gz \
    2ca6407a001a474d4d4d35f3a61550156050c48016d949f0da0529c0aa052422
  local routines=(LAPACKE_dpotrf_work LAPACKE_dsyevd dlatrd_) routine library
  $mingw-nm -gj --defined-only "$prefix/openblas/lib/libopenblas.a" >provided
  cp LAPACKE/include/lapacke_mangling{_with_flags.h.in,.h}
  $mingw-gfortran-posix -O2 -c SRC/la_constants.f90 SRC/la_xisnan.F90
  # Without this option, Fortran keeps large local arrays in one place for all threads.
  for routine in "${routines[@]}"; do lapack_routine "$routine" -frecursive; done
  lapack_routine LAPACKE_nancheck # This file is not named after the routines in it.
  { echo EXPORTS; printf '%s\n' "${routines[@]}"; grep -E '^(cblas_|openblas_[gs]et_)' provided; } |
    awk '!seen[$0]++' >openblas.def
  $mingw-gfortran-posix -shared -static -s -o "$prefix/bin/openblas.dll" openblas.def ./*.o \
    "$prefix"/openblas/{dllinit.o,lib/libopenblas.a} -Wl,--out-implib,"$prefix/lib/libopenblas.dll.a"
  cp LAPACKE/include/*.h "$prefix/include"
  for library in openblas lapacke; do
    printf 'Name: %s\nDescription:\nVersion: 0.3.29\nLibs: -L%s -lopenblas\n' $library "$prefix/lib" \
      >"$prefix/lib/pkgconfig/$library.pc"
  done
  licence LAPACK LICENSE
  licence LAPACKE LAPACKE/LICENSE
}

# These packages of Debian's are shipped as they are: libraries of headers alone, the compiler's own
# libraries, and the installer's program.
debian_packages=(Boost:$(dpkg-query -W -f '${Depends}' libboost-dev) Eigen:libeigen3-dev
  fast_float:libfast-float-dev LBFGS++:liblbfgspp-dev nanoflann:libnanoflann-dev
  protozero:libprotozero-dev GCC:gcc-mingw-w64-base mingw-w64:mingw-w64-common NSIS:nsis-common)

# source_of PACKAGE…: prints SOURCE=VERSION for each.
source_of() { dpkg-query -W -f '${source:Package}=${source:Version}\n' "$@"; }

# Fetches the source of the compiler's libraries, with its own lists, as the system's may name no sources.
download_compiler_sources() {
  local gcc recipe apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list"
    -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD")
  gcc=$(dpkg-query -W -f '${Built-Using}' gcc-mingw-w64-x86-64-posix-runtime | tr -d ' ()')
  recipe=$(source_of gcc-mingw-w64-base)
  mkdir -p lists/partial
  apt-get indextargets --format 'deb-src $(REPO_URI) $(CODENAME) main' 'Origin: Debian' |
    sort -u >sources.list
  "${apt[@]}" update
  cd "$sources"
  apt+=(source --download-only --only-source)
  "${apt[@]}" "$gcc" "$(source_of mingw-w64-common)"
  # Not every mirror has this one. pack_source.sh shows the note to whoever makes the packages.
  "${apt[@]}" "$recipe" ||
    echo "Debian's scripts for building GCC for Windows are not included: apt-get source $recipe" >MISSING.txt
}

build_from_debian() {
  local headers=(boost eigen3 fast_float LBFGS.h LBFGSB.h LBFGSpp nanoflann.hpp protozero)
  ln -sf -t "$prefix/include" "${headers[@]/#//usr/include/}"
  tar -czf "$sources/headers.tar.gz" -C /usr/include "${headers[@]}"
  cp -r /usr/share/eigen3 "$prefix/share"
  for file in libgcc_s_seh-1.dll libstdc++-6.dll libwinpthread-1.dll; do
    $mingw-strip -o "$prefix/bin/$file" "$($mingw-g++-posix -print-file-name=$file)"
  done
  for pair in "${debian_packages[@]}"; do
    licence "${pair%:*}" "/usr/share/doc/${pair#*:}/copyright"
  done
  licence common-licenses /usr/share/common-licenses/* # Debian's notices refer to these.
  source_of "${debian_packages[@]#*:}" >"$sources/VERSIONS.txt"
  download_compiler_sources
}

# step NAME [VERSIONS]: builds it, unless it was built from the same text and VERSIONS.
step() {
  local name=$1 folder=$prefix/work/$1 sources=$prefix/sources/$1 packaged=$here/../../../libraries/$1
  local stamp
  stamp=$(declare -f "build_$name"; echo "${2:-}")
  [[ $(cat "$prefix/built/$name" 2>/dev/null) != "$stamp" ]] || return 0
  echo "Building $name for Windows; the log is $prefix/built/$name.log" >&2
  rm -rf "$prefix/built/$name" "$folder" "$sources" && mkdir -p "$folder" "$sources"
  (cd "$folder"; "build_$name") &>"$prefix/built/$name.log"
  echo "$stamp" >"$prefix/built/$name"
  rm -rf "$folder"
}

steps=(zlib bzip2 xz zstd libarchive expat nettle giflib highway libsvm openblas lapack icu qt
  svg_writer qcustomplot)

# Whatever is in the prefix gets shipped, so nothing may stay from a step that has gone.
if [[ $(cat "$prefix/built/steps" 2>/dev/null) != "${steps[*]}" ]]; then
  [[ ! -d $prefix/built ]] || rm -rf "$prefix"
  mkdir -p "$prefix"/{bin,include,lib/pkgconfig,share,built}
  echo "${steps[*]}" >"$prefix/built/steps"
fi

step from_debian "$(dpkg-query -W "${debian_packages[@]#*:}")"
# A library holds code from those before it, and must match the sources that are shipped. So a step
# whose text has changed runs again with all that follow it.
earlier=
for each in "${steps[@]}"; do
  step "$each" "$earlier"
  earlier=$(cksum <"$prefix/built/$each")
done
