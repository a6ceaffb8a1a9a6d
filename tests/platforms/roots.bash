# Fresh Debian systems, from this system's mirror. They need root.

# make_root FOLDER SUITE [MMDEBSTRAP_OPTION…]
make_root() {
  local mirror
  install mmdebstrap
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -n 1)
  rm -rf --one-file-system "$1"
  mmdebstrap --quiet "${@:3}" "$2" "$1" "$mirror"
}

# in_root FOLDER COMMANDS
in_root() {
  unshare --mount --pid --fork sh -ec \
    'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"
     exec chroot "$0" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin:/sbin:/bin bash -exc "$1"' "$@"
}

# main_job PROGRAM: commands that train, save, predict and plot.
main_job() {
  echo "$1 train builtin:iris --method fourier --save-model /tmp/m.bochner-model
    $1 export /tmp/m.bochner-model -o /tmp/m.onnx
    $1 plot overview builtin:moons -o /tmp/overview.pdf
    test -s /tmp/m.onnx -a -s /tmp/overview.pdf"
}
