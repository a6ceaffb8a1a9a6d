#!/usr/bin/env bash
# Builds the libraries of the Windows version into $BOCHNER_WINDOWS_PREFIX, with their licences and
# sources, which come from this system's Debian mirror. No binary from Microsoft's compiler can serve,
# because it would need Microsoft's runtime, which may not be shipped with code under the GPL.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
prefix=$BOCHNER_WINDOWS_PREFIX
mingw=x86_64-w64-mingw32
platform=Windows host=$mingw cc=$mingw-gcc-posix ar=$mingw-ar shared=ON
source "$here/../libraries.sh"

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
  licences_of_qt
}

build_qcustomplot() {
  unpack_qcustomplot
  cmake_install . -DUSE_QT_VERSION=6 -DCMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG'
}

build_highway() {
  unpack h/highway/highway_1.0.3.orig.tar.gz \
    566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e
  cmake_install . -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
  cp -r hwy/contrib "$prefix/include/hwy"
  licence Highway LICENSE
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
  local routines=(LAPACKE_dpotrf_work LAPACKE_dsyevd) routine library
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

# The compiler's own libraries and the installer's program are also shipped as they are.
debian_packages+=(GCC:gcc-mingw-w64-base mingw-w64:mingw-w64-common NSIS:nsis-common)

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
  take_from_debian
  for file in libgcc_s_seh-1.dll libstdc++-6.dll libwinpthread-1.dll; do
    $mingw-strip -o "$prefix/bin/$file" "$($mingw-g++-posix -print-file-name=$file)"
  done
  download_compiler_sources
}

build_nettle() {
  unpack_nettle
  ./configure --host="$host" --prefix="$prefix" --libdir="$prefix/lib" \
    CC="$cc" AR="$ar" RANLIB="$ar s" --disable-{documentation,openssl,public-key,shared}
  make -j "$(nproc)" install-static install-headers install-pkgconfig
}

build_all zlib bzip2 xz zstd libarchive expat nettle giflib highway libsvm openblas lapack icu qt \
  svg_writer qcustomplot
