# Sourced by ./dev try. Installs the package in a fresh Debian 12, and runs it there.
source "$root/tests/platforms/roots.bash"
install appstream desktop-file-utils
"$root/dev" package
system=$cache/debian-12
make_root "$system" bookworm --variant=minbase
cp "$root"/build/bochner_*.deb "$system/tmp"
in_root "$system" "apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/*.deb >/dev/null
  ls /usr/lib/*/qt6/plugins/platforms/libqwayland-generic.so
  cd /usr/share/doc/bochner/licences && ls Boost Eigen fast_float Highway LBFGS++ nanoflann protozero
  $(main_job bochner)"
appstreamcli validate --no-net "$system"/usr/share/metainfo/*bochner*
desktop-file-validate "$system/usr/share/applications/bochner.desktop"
