# Sourced by ./dev try. Follows the README in a fresh Debian 13, on a clone of the last commit.
source "$root/tests/platforms/roots.bash"
system=$cache/debian-13
make_root "$system" trixie --variant=minbase
git clone --quiet "file://$root" "$system/root/bochner"
in_root "$system" "cd /root/bochner
  ./dev test
  $(main_job './dev run')
  mv /usr/bin/apt-get /usr/bin/hidden # As on a system without apt.
  rm -r build
  $(main_job './dev run')
  ./dev test cli"
