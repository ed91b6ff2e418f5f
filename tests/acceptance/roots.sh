# shellcheck shell=bash
# What the tests share that work in a fresh Debian root. Each is called with the folder of the built programs.
set -euo pipefail

if (($# != 1)) || [[ ! -x $1/loopgraph ]]; then
    echo "Usage: $0 FOLDER, where FOLDER has the built programs" >&2
    exit 2
fi
export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache}
if (($(id -u) != 0)); then
    exec sudo env CCACHE_DIR="$(ccache --get-config cache_dir)" XDG_CACHE_HOME="$XDG_CACHE_HOME" PATH="$PATH" "$0" "$@"
fi

programs=$(readlink -f "$1")
# shellcheck disable=SC2034
checkout=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
pictures=$programs/../acceptance
scratch=$(mktemp -d -p /var/tmp)
root=$scratch/root
trap 'rm -rf --one-file-system "$scratch"' EXIT
# shellcheck disable=SC2016
on_error='echo "Failed: $BASH_COMMAND" >&2'
# shellcheck disable=SC2064
trap "$on_error" ERR

# make_root PACKAGE...: this machine's release of Debian, from its own sources, with apt and those packages.
make_root() {
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' 'Origin: Debian' |
        sort -u >"$scratch/sources.list"
    [[ -s $scratch/sources.list ]] || { echo "apt has no list from Debian. Is this Debian, and updated?" >&2 && exit 2; }
    apt-config dump | grep -E '^Acquire::(Check-|https?::Proxy)' >"$scratch/apt.conf" || true
    echo 'Dpkg::Use-Pty "false";' >>"$scratch/apt.conf"
    mmdebstrap --quiet --variant=apt --include="$*" --aptopt="$scratch/apt.conf" --dpkgopt=force-unsafe-io \
        "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" "$root" "$scratch/sources.list"
    mkdir -m 1777 "$root/tmp/.X11-unix"
    cp /etc/hosts /etc/resolv.conf "$root/etc"
}

# in_root USER [OPTION...]: runs the script on standard input there. Its mounts and its processes end with it.
in_root() {
    { echo "trap '$on_error' ERR" && cat; } >"$root/script"
    chmod a+r "$root/script"
    # shellcheck disable=SC2016
    timeout 3600 unshare "${@:2}" --mount --pid --fork --kill-child --mount-proc="$root/proc" \
        env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin HOME=/tmp XDG_RUNTIME_DIR=/tmp/run \
        DEBIAN_FRONTEND=noninteractive chroot --userspec="$1" "$root" bash -euo pipefail /script </dev/null
}

# Likewise as nobody, with a display. X's abstract sockets belong to the network, which is therefore its own.
on_display() {
    { cat <<'END' && cat; } | in_root 65534:65534 --net
cd /tmp
mkdir -p -m 700 "$XDG_RUNTIME_DIR"
mkfifo "display$$"
Xvfb -displayfd 3 -screen 0 1600x1000x24 -nolisten tcp -noreset -fbdir /tmp 3>"display$$" 2>/dev/null &
read -r number <"display$$"
rm "display$$"
export DISPLAY=:$number
END
}

keep_pictures() {
    mkdir -p "$pictures"
    cp "$root"/tmp/*.png "$pictures"
    chown -R --reference="$programs" "$pictures"
    echo "The screenshots are in $(readlink -f "$pictures")."
}

# test_installed PREFIX NAME: what is installed there opens, checks, plays, packs and exports a copy of an example.
test_installed() {
    in_root 0 <<<'apt-get install -qq -y --no-install-recommends xvfb xdotool netpbm >/dev/null'
    { echo "prefix=$1 name=$2" && cat <<'END'; } | on_display
PATH=$prefix/bin:$PATH
cp -r "$prefix/share/loopgraph/examples/platformer" .
example=$PWD/platformer
loopgraph check "$example"
loopgraph test "$example" | tail -n 1
loopgraph-player "$example" --seconds 1 --screenshot "$name-player.png"
loopgraph pack "$example" -o packed 2>warnings
diff warnings /dev/null
packed/play --seconds 1 --stats
loopgraph pack "$example" --web -o game.html | tail -n 2
env -u DISPLAY loopgraph export "$example" -o document.html
env -u DISPLAY loopgraph export "$example" -o "$name-export.png"

loopgraph-editor "$example" --trace >trace &
# With no window manager, there is no telling when the window takes keys.
timeout 120 sh -c 'until grep -q title trace; do
    xdotool search --onlyvisible --name platformer windowfocus 2>/dev/null && sleep 1 && xdotool key F5
    sleep 3
done'
timeout 120 sh -c 'until [ "$(xwdtopnm -quiet Xvfb_screen0 | tee screen | ppmhist | wc -l)" -gt 1000 ]; do sleep 3; done'
pnmtopng -quiet screen >"$name-editor.png"
kill $!
END
    node "$checkout/tests/acceptance/play_pages.mjs" "$root/tmp/$2" "$root/tmp/game.html" "$root/tmp/document.html"
    keep_pictures
}
