#!/bin/sh
# Usage: install-packages.sh PACKAGE...
# Installs those of the Debian packages that are missing, and says which.
set -eu

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
  echo "This system has no apt; assuming that it has its own versions of: $*" >&2
  exit 0
fi

for package in "$@"; do
  shift
  if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
    set -- "$@" "$package"
  fi
done
[ $# -gt 0 ] || exit 0

fail() {
  echo "error: $1" >&2
  shift
  echo "As root, run: apt-get install $*" >&2
  exit 1
}

apt_get() {
  ${elevate:+"$elevate"} env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
}

if [ "$(id -u)" = 0 ]; then
  elevate=
elif command -v sudo >/dev/null; then
  elevate=sudo
else
  fail "packages are missing, and installing them takes root or sudo." "$@"
fi

echo "Installing missing packages: $*"
# One unreachable source must not stop an installation that the others can serve.
apt_get update || echo "warning: apt-get update failed; trying the package lists at hand." >&2
apt_get install -y --no-install-recommends "$@" >/dev/null || fail "apt-get could not install them." "$@"
