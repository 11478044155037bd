#!/usr/bin/env bash
# Redraws the gallery by running the code on docs/pictures.md. Takes a build folder; the default is build/release.
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "${1:-$top/build/release}" && pwd)

blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$top/docs/pictures.md"; }

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
cp "$top"/examples/data/*.csv .
PATH=$build/bin:$PATH bash -eu -c "$(blocks sh)"
blocks c | cc -x c - -I"$top/include" -L"$build/lib" -Wl,-rpath,"$build/lib" -lsomviz -o app
./app
sed -n 's|.*(gallery/\(.*\.svg\))$|\1|p' "$top/docs/pictures.md" | xargs cp -t "$top/docs/gallery"
