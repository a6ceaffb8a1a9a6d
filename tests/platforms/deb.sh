# Sourced by ./dev try. Installs the package in a fresh Debian 12, and runs it there.
source "$root/tests/platforms/roots.bash"
"$root/dev" package
system=$cache/debian-12
make_root "$system" bookworm --variant=minbase
cp "$root"/build/bochner_*.deb "$system/tmp"
in_root "$system" "apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/*.deb >/dev/null
  ls /usr/lib/*/qt6/plugins/platforms/libqwayland-generic.so
  $(main_job bochner)"
