# shellcheck shell=bash
# Sourced by the launchers. Sets $java to the executable of JAVA_HOME or PATH.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
[[ $java == */* ]] || java=$(command -v java || echo java)

# Exits with a one-line error unless $java is Java 25 or later.
require_java_version() {
  local pattern='version "(1\.)?([0-9]+)'
  if [[ ! -x $java ]]; then
    echo "tolk: found no $java; install Java 25 or later, or set JAVA_HOME" >&2
    exit 1
  elif [[ $("$java" -version 2>&1) =~ $pattern ]] && ((BASH_REMATCH[2] < 25)); then
    echo "tolk: $java is Java ${BASH_REMATCH[2]}; install Java 25 or later, or set JAVA_HOME" >&2
    exit 1
  fi
}
