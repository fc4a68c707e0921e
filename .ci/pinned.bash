# shellcheck shell=bash

# use_pinned NAME PACKAGE=VERSION...: with micromamba, installs the packages once, and puts them first
# on PATH. Without it, does nothing.
use_pinned() {
  command -v micromamba >/dev/null || return 0
  local name=$1 prefix
  shift
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/isobar/$name-$(cksum <<<"$*" | cut -d' ' -f1)
  if [[ ! -e $prefix/installed ]]; then
    rm -rf "$prefix"
    micromamba create -qy -p "$prefix" --override-channels -c conda-forge "$@"
    touch "$prefix/installed"
  fi
  PATH=$prefix/bin:$PATH
}
