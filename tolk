#!/usr/bin/env bash
# Runs Tolk from a checkout, first building whatever is stale.
set -euo pipefail

script=${BASH_SOURCE[0]}
while [[ -L $script ]]; do
  link=$(readlink "$script")
  [[ $link == /* ]] && script=$link || script=$(dirname "$script")/$link
done
root=$(CDPATH='' cd -P "$(dirname "$script")" && pwd)
# A copy of the distribution, so that running Maven neither disturbs a run nor invalidates the AOT cache.
work=$root/target/launcher

# The neural plugin has a large native library, so it is built only once something names it.
names_neural() {
  local pattern='(^|[^[:alnum:]-])(rnn|attention|transformer|neural)([:",]|$)' argument
  for argument in "$@"; do
    [[ -f $argument/model.toml ]] && argument=$argument/model.toml
    [[ $argument =~ $pattern ]] && return
    [[ $argument == *.toml && -f $argument ]] && grep -Eq "$pattern" "$argument" && return
  done
  return 1
}
# So is the Spark plugin, which is as large.
names_spark() {
  [[ " $* " == *' --spark '* || " $* " == *' --spark='* ]]
}
add_plugin() {
  [[ -f $work/with-$1 ]] && return
  mkdir -p "$work"
  touch "$work/with-$1"
  rm -f "$work/built"
}
if [[ ! -f $work/with-neural ]] && names_neural "${@#--*=}"; then add_plugin neural; fi
if names_spark "$@"; then add_plugin spark; fi

stale() {
  [[ ! -f $work/built ]] || [[ -n $(find "$root"/{,bom/,mt-*/,plugins/mt-*/,distribution/,distribution/*/}pom.xml \
    "$root"/{mt-*,plugins/mt-*,distribution/scripts}/src/main -newer "$work/built" -print -quit 2>/dev/null) ]]
}

build() {
  # shellcheck source=distribution/scripts/src/main/resources/bin/find-java.sh
  source "$root/distribution/scripts/src/main/resources/bin/find-java.sh"
  require_java_version
  command -v mvn >/dev/null || { echo "tolk: building needs Maven 3.10 or later (mvn)" >&2; exit 1; }
  echo "Building Tolk..." >&2
  touch "$work/started"
  local modules=distribution/core,plugins/mt-documents,plugins/mt-server,plugins/mt-memory,plugins/mt-transfer
  [[ -f $work/with-neural ]] && modules+=,plugins/mt-neural
  [[ -f $work/with-spark ]] && modules+=,plugins/mt-spark
  rm -rf "$root"/distribution/core/target/tolk-core-*/ "$root"/plugins/mt-*/target/*-plugin/
  if ! (cd "$root" && mvn -B -Dquick -Dmaven.test.skip -Dtolk.archive=dir \
    -pl "$modules" -am package) \
    </dev/null >"$work/build.log" 2>&1; then
    grep -o -m 1 'Tolk needs .*' "$work/build.log" >&2 && exit 1
    grep -m 20 ERROR "$work/build.log" >&2 || true
    echo "tolk: the build failed; see $work/build.log" >&2
    exit 1
  fi
  rm -rf "${work:?}"/{bin,lib,aot-*,plugins/mt-*}
  cp -R "$root"/distribution/core/target/tolk-core-*/*/* "$work"
  cp -R "$root"/plugins/mt-*/target/*-plugin/* "$work/plugins"
  mv "$work/started" "$work/built"
}

if stale; then
  mkdir -p "$work"
  # Commands in one pipeline start together, and only one of them may build.
  (
    if command -v flock >/dev/null; then flock 9; fi
    if stale; then build; fi
  ) 9>"$work/lock"
fi
exec "$work/bin/tolk" "$@"
