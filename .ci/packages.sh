packages=(
  bubblewrap util-linux libseccomp2 procps postgresql pgbouncer redis-server nginx-light openssl default-jdk-headless
  clang lld wasi-libc libc++-dev-wasm32 libclang-rt-dev-wasm32
  g++ make libboost-dev python3 python3-numpy golang-go mono-mcs libmono-system-numerics4.0-cil scala ghc ocaml ruby php-cli perl tcl librust-rand-dev
)
# Ubuntu has no package of Rust's library for WebAssembly. GitHub's runners have rustup, which does.
if grep -qx 'ID=debian' /etc/os-release; then
  packages+=(rustc cargo libstd-rust-dev-wasm32)
else
  rustup target add wasm32-wasip1
fi
# GitHub's runners come with Chrome and Firefox, and Ubuntu's own packages of those are snaps.
command -v google-chrome >/dev/null || packages+=(chromium)
command -v firefox >/dev/null || packages+=(firefox-esr)

missing=()
for package in "${packages[@]}"; do
  dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
done

as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)

# Debian has no Python 2, Gymnasium or .NET, and only an old Kotlin. These install while apt does.
from_conda() { [ -d "/opt/hilltop/$1" ] || "${as_root[@]}" "$(command -v micromamba)" create -qy -p "/opt/hilltop/$1" -c conda-forge "${@:2}"; }
(from_conda python2 python=2.7 numpy && from_conda kotlin --no-deps kotlin && from_conda gym gymnasium && from_conda dotnet dotnet-sdk) >/dev/null &
conda=$!

if [ ${#missing[@]} -gt 0 ]; then
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
fi
wait "$conda"
