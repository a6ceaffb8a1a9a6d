# What the Windows and web builds share in building their libraries from Debian's sources. The script
# that sources this sets $platform, $here (the folder with its toolchain.cmake), $prefix, $cc, $ar,
# $shared and, if it has patch files, their checksum $patches.
# It defines build_from_debian and its own build_NAME functions, and calls build_all.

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
  $cc -O2 -DNDEBUG -c "${@:2}"
  $ar rcs "$prefix/lib/lib$1.a" ./*.o
}

licences_of_qt() {
  licence Qt LICENSES/*
  (cd src && find . -type f \( -name qt_attribution.json -o -name FTL.TXT \
    -o -iregex '.*/[^/]*\(licen[cs]e\|copying\|copyright\)[^/]*' \) ! -name '*.png' ! -path '*/src/tools/*' \
    -exec cp --parents -t "$prefix/licences/Qt" {} +)
}

# Of Qt SVG, only the writer is needed. Debian 13's compiles against Qt 6.4 as it is.
build_svg_writer() {
  unpack q/qt6-svg/qt6-svg_6.8.2.orig.tar.xz \
    aa2579f21ca66d19cbcf31d87e9067e07932635d36869c8239d4decd0a9dc1fa
  cmake_install "$here/../svg_writer" -DSOURCES="$PWD/src/svg"
}

unpack_qcustomplot() {
  unpack q/qcustomplot/qcustomplot_2.1.0+dfsg1.orig.tar.gz \
    b633167e3d4352ea5aa66bb7d51f7db43b82558cdab9231823ae8af338ab22d4
  unpack q/qcustomplot/qcustomplot_2.1.0+dfsg1-3.1.debian.tar.xz \
    d176bc930aae1f5e3152fa55a6488c21791db4efc0fcc243998aedee1338ce4c
  cat patches/*.patch | patch -p1 --binary # They add a CMake build, and support for Qt 6.
  sed -i 's/SHARED qcustomplot/STATIC qcustomplot/; /COMPILE_LIBRARY/d' CMakeLists.txt
  licence QCustomPlot GPL.txt
}

build_zlib() {
  unpack z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz \
    60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  static_library z -include unistd.h ./*.c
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
  cmake_install . -DBUILD_SHARED_LIBS="$shared" -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG' \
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

unpack_nettle() {
  unpack n/nettle/nettle_3.10.1.orig.tar.gz \
    b0fcdd7fc0cdea6e80dcf1dd85ba794af0d5b4a57e26397eee3bc193272d9132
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

build_libsvm() {
  unpack libs/libsvm/libsvm_3.24+ds.orig.tar.xz \
    fd8fbf3179765dfcfdf949184b4b2c3c1a3a03834549ce48d42cd0269858f8c3
  static_library svm svm.cpp
  install -D -t "$prefix/include/libsvm" svm.h
  licence LIBSVM COPYRIGHT
}

# These libraries of headers alone are shipped as Debian has them.
debian_packages=(Boost:$(dpkg-query -W -f '${Depends}' libboost-dev) Eigen:libeigen3-dev
  fast_float:libfast-float-dev LBFGS++:liblbfgspp-dev nanoflann:libnanoflann-dev
  protozero:libprotozero-dev)

# source_of PACKAGE…: prints SOURCE=VERSION for each.
source_of() { dpkg-query -W -f '${source:Package}=${source:Version}\n' "$@"; }

take_from_debian() {
  local headers=(boost eigen3 fast_float LBFGS.h LBFGSB.h LBFGSpp nanoflann.hpp protozero)
  ln -sf -t "$prefix/include" "${headers[@]/#//usr/include/}"
  tar -czf "$sources/headers.tar.gz" -C /usr/include "${headers[@]}"
  cp -r /usr/share/eigen3 "$prefix/share"
  for pair in "${debian_packages[@]}"; do
    licence "${pair%:*}" "/usr/share/doc/${pair#*:}/copyright"
  done
  licence common-licenses /usr/share/common-licenses/* # Debian's notices refer to these.
  source_of "${debian_packages[@]#*:}" >"$sources/VERSIONS.txt"
}

# step NAME [VERSIONS]: builds it, unless it was built from the same text and VERSIONS.
step() {
  local name=$1 folder=$prefix/work/$1 sources=$prefix/sources/$1 packaged=$here/../../../libraries/$1
  local stamp
  stamp=$(declare -f "build_$name" "unpack_$name"; echo "${2:-}")
  [[ $(cat "$prefix/built/$name" 2>/dev/null) != "$stamp" ]] || return 0
  echo "Building $name for $platform; the log is $prefix/built/$name.log" >&2
  rm -rf "$prefix/built/$name" "$folder" "$sources" && mkdir -p "$folder" "$sources"
  (cd "$folder"; "build_$name") &>"$prefix/built/$name.log"
  echo "$stamp" >"$prefix/built/$name"
  rm -rf "$folder"
}

# build_all NAME…
build_all() {
  # Whatever is in the prefix gets shipped, so nothing may stay from a step that has gone.
  if [[ $(cat "$prefix/built/steps" 2>/dev/null) != "$*" ]]; then
    [[ ! -d $prefix/built ]] || rm -rf "$prefix"
    mkdir -p "$prefix"/{bin,include,lib/pkgconfig,share,built}
    echo "$*" >"$prefix/built/steps"
  fi
  step from_debian "$(dpkg-query -W "${debian_packages[@]#*:}")"
  # A library holds code from those before it, and must match the sources that are shipped. So a step
  # whose text has changed runs again with all that follow it.
  local each earlier=${patches:-}
  for each in "$@"; do
    step "$each" "$earlier"
    earlier=$(cksum <"$prefix/built/$each")
  done
}
