# shellcheck shell=sh
# What the scripts share: each `need_` function installs one thing if it is
# missing. The caller sets ROOT to the checkout.

VENV=$ROOT/.venv
PATH=$VENV/bin:$PATH

have() { command -v "$1" >/dev/null 2>&1; }

say() { printf '%s\n' "$*" >&2; }

fail() {
    say "$*"
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else have sudo && sudo "$@"; fi
}

package_manager() {
    for manager in apt-get dnf pacman zypper apk brew; do
        if have $manager; then
            echo $manager
            return
        fi
    done
}

install_packages() {
    say "Installing $*..."
    case $(package_manager) in
    apt-get)
        # One broken source fails the update, while the others may well have the package.
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "$@" >/dev/null
        ;;
    dnf) as_root dnf install -qy "$@" ;;
    pacman) as_root pacman -S --needed --noconfirm "$@" ;;
    zypper) as_root zypper --quiet --non-interactive install "$@" ;;
    apk) as_root apk add --quiet "$@" ;;
    brew) brew install --quiet "$@" ;;
    *) return 1 ;;
    esac
}

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        if $python -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo $python
            return
        fi
    done
    return 1
}

install_python() {
    case $(package_manager) in
    # Ubuntu 22.04's own python3 is too old.
    apt-get) install_packages python3-venv && { find_python || install_packages python3.11-venv; } ;;
    dnf) install_packages python3.12 ;;
    zypper) install_packages python313 ;;
    apk) install_packages python3 ;;
    *) install_packages python ;;
    esac >/dev/null
}

need_venv() {
    if "$VENV/bin/python" -c 'import pip' 2>/dev/null; then return; fi
    find_python >/dev/null || install_python || true
    python=$(find_python) ||
        fail "Install Python 3.11 or later, with its venv module, and run this again."
    "$python" -m venv --clear "$VENV"
}

# Installs requirements/$1.txt and Astrogate itself, unless nothing has changed since last time.
need_python_packages() {
    need_venv
    lock=$ROOT/requirements/$1.txt
    stamp=$VENV/installed-$1
    wanted="$ROOT $(cat "$lock" "$ROOT/pyproject.toml" | cksum)"
    if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then return; fi
    say "Installing Python packages from requirements/$1.txt into .venv..."
    pip_install --require-hashes --requirement "$lock"
    pip_install --no-deps --editable "$ROOT"
    printf '%s\n' "$wanted" >"$stamp"
}

pip_install() { "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check "$@"; }

need_redis() {
    if have redis-server; then return; fi
    case $(package_manager) in
    apt-get)
        # Debian's redis-server package is this same link, plus a system service that it starts.
        install_packages redis-tools &&
            as_root ln -sf /usr/bin/redis-check-rdb /usr/local/bin/redis-server
        ;;
    pacman) install_packages valkey ;;
    *) install_packages redis ;;
    esac && have redis-server
}

need_chromium() {
    if have chromium; then return; fi
    # Ubuntu's chromium is a snap and Homebrew's a cask, so those take Playwright's own build.
    if [ "$(uname)" = Linux ] && ! grep -qsi ubuntu /etc/os-release; then
        install_packages chromium
        return
    fi
    playwright install --with-deps --no-shell chromium || return
    browser=$(python -c '
import shlex
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(shlex.quote(playwright.chromium.executable_path))') || return
    printf '#!/bin/sh\nexec %s "$@"\n' "$browser" >"$VENV/bin/chromium"
    chmod +x "$VENV/bin/chromium"
}

has_kustomize_5() { kubectl version --client 2>/dev/null | grep -q 'Kustomize Version: v[5-9]'; }

# `unpack RELEASE FOLDER PACKAGE...` puts the files of Debian's packages in the folder. It leaves
# the system's sources alone, and starts no service.
unpack() (
    release=$1 target=$2
    shift 2
    say "Unpacking $* from Debian $release..."
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    cd "$folder" && mkdir -p lists/partial "$target" && chmod 755 . || exit
    keys=/usr/share/keyrings/debian-archive-keyring.gpg
    own=$(. /etc/os-release && echo "$VERSION_CODENAME")
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $own")
    echo "deb [signed-by=$keys] $(echo "$mirror" | head -n 1) $release main" >sources.list
    get() {
        apt-get -qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts=- \
            -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder" "$@"
    }
    get update && get download "$@" || exit
    for package in *.deb; do dpkg-deb -x "$package" "$target" || exit; done
)

# `unpack_program RELEASE PATH` links a program into .venv, from the package of the same name.
unpack_program() {
    have apt-get && unpack "$1" "$VENV/debian" "${2##*/}" &&
        ln -sf "../debian$2" "$VENV/bin/" && hash -r
}

need_kubectl() {
    if has_kustomize_5; then return; fi
    case $(package_manager) in
    # Debian 12's own is too old.
    apt-get) unpack_program trixie /usr/bin/kubectl ;;
    brew) install_packages kubernetes-cli ;;
    pacman | apk) install_packages kubectl ;;
    *) install_packages kubernetes-client ;;
    esac && hash -r && has_kustomize_5
}

# The tests of a deployment's files skip without their programs, except in CI.
need_test_programs() {
    need_redis || fail "Put redis-server on the PATH, and run this again."
    need_chromium || fail "Put chromium on the PATH, and run this again."
    # Debian has Chromium without a window too, in which the tests are quicker.
    if grep -qs '^ID=debian' /etc/os-release && ! have chromium-headless-shell; then
        install_packages chromium-headless-shell || say "The tests use the whole Chromium."
    fi
    have curl || install_packages curl || fail "Install curl, and run this again."
    need_node || fail "Install Node.js and npm, and run this again."
    if ! cmp -s "$ROOT/package-lock.json" "$ROOT/node_modules/.installed"; then
        (cd "$ROOT" && npm ci --no-audit --no-fund && cp package-lock.json node_modules/.installed)
    fi
    need_kubectl || say "Without kubectl 1.27 or later, the tests of k8s/ cannot run."
    have nginx || unpack_program bookworm /usr/sbin/nginx || say "No nginx is installed."
    have promtool || unpack_program trixie /usr/bin/promtool || say "No promtool is installed."
    # Debian 12's docker-compose is version 1, which does not read today's files.
    docker-compose version 2>/dev/null | grep -q 'Docker Compose' ||
        unpack_program trixie /usr/bin/docker-compose || say "No docker-compose is installed."
}

need_node() {
    if have npm; then return; fi
    case $(package_manager) in
    brew) install_packages node ;;
    *) install_packages nodejs npm ;;
    esac
}
