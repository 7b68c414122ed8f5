# shellcheck shell=bash
# Sourced by the launcher. An AOT cache holds classes and method profiles (JEP 483 and 515). The JVM
# loads all of it at start-up, so each short command has a small cache of its own.

# Prints the name of the caches' directory. Java 25 accepts a cache whose jars have changed, so the
# name is a checksum of the jars' sizes and times, the content of Tolk's own, the flags and the JVM.
# Arguments: the distribution's directory, and the java executable.
get_cache_name() {
  local checksum
  checksum=$({
    # GNU stat, then BSD stat.
    stat -Lc '%n %s %Y' "$2" "$1"/lib/* || stat -Lf '%N %z %m' "$2" "$1"/lib/*
    executable=$(readlink -f "$2")
    # A version manager's shim has no release file, and may select another JVM each time.
    cksum "$1"/lib/mt-* "$1"/bin/*.options "${executable%/*}/../release" || "$2" -version 2>&1
  } 2>/dev/null | cksum)
  echo "aot-${checksum%% *}"
}

# Succeeds unless another process has begun to create the directory $1 in the last hour.
acquire_cache_lock() {
  mkdir -p "${1%/*}" && find "${1%/*}/" -maxdepth 1 -name "${1##*/}.lock" -mmin +60 -delete &&
    (set -o noclobber && : >"$1.lock")
}

# Deletes all caches in the directory $1 except $2, and what killed processes left there.
delete_outdated_caches() {
  local entry
  for entry in "$1"/aot-*; do
    [[ $entry != "$2" && ${entry##*/} =~ ^aot-[0-9]+(\.[0-9]+|\.lock)?$ ]] || continue
    if [[ -z ${BASH_REMATCH[1]} || -n $(find "$entry" -maxdepth 0 -mmin +60) ]]; then
      rm -rf "$entry"
    fi
  done
}

# Trains each cache on a command with the demo corpus. A command that exits with status 2, because
# its module is not in the distribution, gets no cache. After any other failure nothing is kept.
# Arguments: the caches' directory, then the java executable and its flags.
create_caches() {
  local directory=$1 staging=$1.$$ data=$1.$$/data java_command=(nice -n 19 "${@:2}")
  train_cache() {
    "${java_command[@]}" "-XX:AOTCacheOutput=$staging/$1.aot" org.tolkmt.cli.Tolk "${@:2}"
    case $? in
      0) [[ -s $staging/$1.aot ]] ;;
      2) rm -f "$staging/$1.aot"* ;;
      *) return 1 ;;
    esac
  }
  "${java_command[@]}" org.tolkmt.cli.Tolk data get demo "$data" &&
    train_cache default demo --model "$data/model" &&
    { [[ ! -f $data/model/model.toml ]] || train_cache translate translate --model "$data/model" "$data/test.de"; } &&
    train_cache score score --ref "$data/test.en" "$data/test.de" &&
    train_cache lm-train lm train "$data/train.en" --order 3 --output "$data/lm" &&
    train_cache lm-score lm score "$data/lm" "$data/test.en" &&
    rm -rf "$data" && [[ ! -d $directory ]] && mv "$staging" "$directory"
  rm -rf "$staging"
  [[ -d $directory ]] && rm -f "$directory.lock" && delete_outdated_caches "${directory%/*}" "$directory"
}

# Runs create_caches in the background, without the caller's file descriptors, which may be pipes or locks.
create_caches_in_background() {
  (
    for descriptor in /dev/fd/*; do
      descriptor=${descriptor##*/}
      ((descriptor > 2 && descriptor != 255)) && eval "exec $descriptor>&-"
    done
    create_caches "$@" || true
  ) </dev/null >/dev/null 2>&1 &
}
