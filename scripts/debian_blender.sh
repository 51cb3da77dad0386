#!/usr/bin/env bash
# Runs Debian 13's Blender on an older Debian, whose own is too old: scripts/debian_blender.sh -b --version
# Needs root and debootstrap. The first run makes a chroot of about 1.5 GB; DICE_FORGE_CHROOT says where.
# Blender sees /tmp, the checkout, the working folder, and any folders that DICE_FORGE_SHARED lists with colons.
set -euo pipefail
root="${DICE_FORGE_CHROOT:-${XDG_CACHE_HOME:-$HOME/.cache}/dice-forge/trixie}"
checkout="$(cd "$(dirname "$0")/.." && pwd)"

if [ ! -x "$root/usr/bin/blender" ]; then
  echo "Setting up Blender in $root (once)" >&2
  mkdir -p "$root"
  [ -x "$root/usr/bin/apt-get" ] || debootstrap --variant=minbase trixie "$root" >/dev/null
  cp -r /etc/apt/apt.conf.d/. "$root/etc/apt/apt.conf.d/" # for a proxy, if there is one
  chroot "$root" apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive chroot "$root" apt-get install -y -qq --no-install-recommends \
    blender python3-numpy python3-requests libgl1-mesa-dri libglx-mesa0 libegl1 \
    libsm6 procps >/dev/null # these two for tests that start the bpy wheel and watch its processes
fi

# The mounts are made in a namespace of their own, so they end with Blender.
if [ -z "${DICE_FORGE_UNSHARED:-}" ]; then
  DICE_FORGE_UNSHARED=1 exec unshare --mount "$0" "$@"
fi
unset DICE_FORGE_UNSHARED
IFS=: read -ra shared <<<"${DICE_FORGE_SHARED:-}"
for folder in /proc /dev /tmp "${TMPDIR:-}" "$checkout" "$PWD" "${shared[@]}"; do
  if [ -d "$folder" ] && [ "$folder" != / ] && [ ! "$folder" -ef "$root/$folder" ]; then
    mkdir -p "$root/$folder"
    mount --rbind "$folder" "$root/$folder"
  fi
done
# Blender takes the first Python on the path as its own.
exec chroot "$root" /usr/bin/env --chdir="$PWD" PATH=/usr/bin:/bin blender "$@"
