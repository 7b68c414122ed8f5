#!/usr/bin/env bash
# Trains the models of StoredEnginesTest, records their outputs, and stores both in a new archive.
#
#   create-archive.sh LAUNCHER ARCHIVE
#
# LAUNCHER is bin/tolk of a release that has all plugins. format-1.tar.xz was created by commit 472ebef
# on Linux x86-64. Never replace an archive: create another for a new format version.
# All text is model-written: the demo corpus and the lines below.
set -euo pipefail

launcher=$(realpath "$1")
archive=$(realpath "$2")
[[ ! -e $archive ]] || { echo "ARCHIVE already exists: $archive" >&2; exit 1; }
work_directory=$(mktemp -d)
trap 'rm -rf "$work_directory"' EXIT
cd "$work_directory"
mkdir corpus inputs models expected

run_tolk() { "$launcher" "$@" --quiet; }

train_model() { run_tolk train --model "models/$1" "${@:2}"; }

# Stores a command's standard output in expected/$1, and appends the command to commands.tsv.
# The test resolves the arguments that start with ./ against the unpacked archive.
record_command() {
  run_tolk "${@:2}" >"expected/$1"
  (IFS=$'\t' && echo "$*") >>commands.tsv
}

# Records ./inputs/$3 as translated by model $2, with any further options.
record_translation() { record_command "$1" translate --model "./models/$2" "./inputs/$3" "${@:4}"; }

# Records every output format of model $1, whose source language is $2.
record_model() {
  record_translation "$1.txt" "$1" "text.$2" --glossary "./inputs/glossary.$2.csv"
  record_translation "$1.n-best" "$1" "text.$2" --n-best 3
  record_translation "$1.jsonl" "$1" "text.$2" --json
}

# Records a copy of model $1 that has learned the corrections of source language $2.
record_corrections() {
  local model=$1-corrected
  cp -R "models/$1" "models/$model"
  run_tolk learn --model "models/$model" <"corpus/corrections.$2.tsv"
  run_tolk learn --model "models/$model" --remove "$(tail -n 1 "corpus/corrections.$2.tsv" | cut -f 1)"
  record_command "$model.list" learn --model "./models/$model" --list
  record_translation "$model.txt" "$model" "corrections.$2"
  record_translation "$model.n-best" "$model" "corrections.$2" --n-best 3
}

unzip -qj "${launcher%/bin/*}"/lib/mt-cli*.jar 'org/tolkmt/cli/demo/*' -d corpus
for language in de en; do
  head -n 300 "corpus/train.$language" >"corpus/small.$language"
  head -n 30 "corpus/dev.$language" >"corpus/small-dev.$language"
  head -n 12 "corpus/test.$language" >"inputs/pairs.$language"
done

cat >inputs/text.de <<'END'
Was für ein schöner Garten!
Der Hund ist sehr müde.
Meine Großmutter hat einen großen Garten.
Wir haben ein Haus am Meer gekauft.
Ich bin glücklich, weil die Sonne scheint.

die Katze schläft
Das Haus ist klein. Wo ist der Bahnhof?
Der Zeppelin ist sehr langsam.
Mein Bruder hat {count} Bücher.
%s wohnt in %s.
Das Haus ist <b>sehr alt</b>.
Die Kinder spielen<br/> im <a href="/garten">Garten</a>.
END
cat >inputs/text.en <<'END'
The girl goes to school
The children are playing in the garden.
My brother has bought a small house.
We will drink water tomorrow.
She did not read the book.

The house is small. Where is the station?
The koala sleeps.
My brother has {count} books.
%s lives in %s.
The boy reads <b>a new book</b>.
END
printf '%s\n' 'Haus am Meer,beach house' 'Zeppelin,' >inputs/glossary.de.csv
printf '%s\n' 'station,Terminal' 'koala,' >inputs/glossary.en.csv

# The second pair of each file replaces the first, and the last is removed again.
printf '%s\t%s\n' \
  'Der Zeppelin ist groß.' 'The blimp is big.' \
  'Der Zeppelin ist groß.' 'The airship is big.' \
  'Das Haus ist klein.' 'The cottage is tiny.' \
  'Der Hund ist müde.' 'The hound is weary.' >corpus/corrections.de.tsv
printf '%s\t%s\n' \
  'The koala sleeps.' 'कोआला सोता है।' \
  'The koala sleeps.' 'कोआला सो रहा है।' \
  'The girl goes to school.' 'बच्ची विद्यालय जाती है।' >corpus/corrections.en.tsv
printf '%s\n' 'Der Zeppelin ist groß.' 'Der Zeppelin ist alt.' 'Der Hund ist müde.' \
  'Das Haus ist klein. Der Garten ist schön.' >inputs/corrections.de
printf '%s\n' 'The koala sleeps.' 'The girl goes to school.' \
  'The boy reads a book. The koala sleeps.' >inputs/corrections.en

full_corpus=(--src de --tgt en --train corpus/train --dev corpus/dev)
small_corpus=(--src de --tgt en --train corpus/small --dev corpus/small-dev)

# Neural engines
schedule=merges=300,updates=500,batch=1000,rate=0.01,warm-up=50,dropout=0.1,checkpoint=100
train_model rnn "${full_corpus[@]}" --engine "rnn:width=32,$schedule"
train_model attention "${full_corpus[@]}" --engine "attention:width=32,$schedule"
train_model transformer "${full_corpus[@]}" \
  --engine "transformer:layers=2,width=32,inner=32,heads=2,$schedule"
for model in rnn attention transformer; do
  record_model "$model" de
  record_translation "$model-greedy.txt" "$model" text.de --search greedy
done

# Phrase-based models
train_model phrase "${small_corpus[@]}" --mono corpus/train.en --feature nnjm:width=8
record_model phrase de
record_translation phrase-beam.n-best phrase text.de --search beam --beam 20 --n-best 3
record_translation phrase-mbr.n-best phrase text.de --rescorer mbr --n-best 3
train_model word-based "${small_corpus[@]}" --preset word-based
record_model word-based de
train_model preorder --src en --tgt de --train corpus/small --dev corpus/small-dev \
  --preset classic --source-step truecase --source-step preorder
record_model preorder en

# A Moses import, which takes tokenized text
train_model classic "${small_corpus[@]}" --preset classic
record_model classic de
run_tolk export --model models/classic corpus/moses
run_tolk import corpus/moses/moses.ini --model models/moses
run_tolk text tokenize --model models/classic inputs/pairs.de >inputs/tokens.de
record_translation moses.txt moses tokens.de
record_translation moses.n-best moses tokens.de --n-best 3

# A stored neural rescorer
cp -R models/classic models/rescored
run_tolk tune --model models/rescored --dev corpus/small-dev \
  --rescorer neural:model=models/transformer,candidates=10
record_model rescored de

# The example-based engine
train_model memory "${small_corpus[@]}" --engine memory
record_model memory de
record_translation memory-unrepaired.txt memory text.de --search examples:repair=no

# The rule-based engine. One grammar has an extra entry, so it differs from the built-in one.
"$launcher" grammar corpus/grammar
printf 'koala\tNOUN\tकोआला\tgender=m\n' >>corpus/grammar/dictionary.tsv
train_model transfer --src en --tgt hi --engine transfer:grammar=corpus/grammar
train_model direct --src en --tgt hi --engine transfer:level=direct
train_model interlingua --src en --tgt hi --engine transfer:level=interlingua
for model in transfer direct interlingua; do record_model "$model" en; done

# Corrections
for model in phrase classic memory transformer; do record_corrections "$model" de; done
record_corrections direct en

# A saved aligner
run_tolk align corpus/small.de corpus/small.en --tokenizer standard --save models/aligner.bin >/dev/null
alignment=(align --load ./models/aligner.bin ./inputs/pairs.de ./inputs/pairs.en --tokenizer standard)
record_command aligner.scores "${alignment[@]}" --scores
record_command aligner-union.alignments "${alignment[@]}" --symmetrize union

# Unlike zip, xz stores the copies of a model only once.
tar --create --xz --sort=name --file "$archive" commands.tsv inputs models expected
