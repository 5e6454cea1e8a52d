#!/usr/bin/env bash
# Runs a lanedoku command as a Slurm job array, then joins the parts in a dependent job.
#
#   slurm-run.sh SHARDS OUTPUT COMMAND FILE... [OPTION]...
#
# Writes OUTPUT and OUTPUT.stats.json, with parts and logs in OUTPUT.parts. Run the same command
# again to redo only the missing shards. LANEDOKU names the executable; sbatch reads SBATCH_*.
set -euo pipefail

commands='solve|count|solutions|canon|rate|augment|minimize'
role=submit
case ${1-} in --task | --join) role=${1#--} && shift ;; esac
if [[ $# -lt 4 || ! $1 =~ ^[1-9][0-9]*$ || ! $3 =~ ^($commands)$ ]]; then
    echo "usage: ${0##*/} SHARDS OUTPUT COMMAND FILE... [OPTION]..." >&2
    echo "COMMAND is one of $commands" >&2
    exit 2
fi
shards=$1 output=$2
shift 2
lanedoku=${LANEDOKU:-lanedoku}
parts=$output.parts
# A part keeps the output's ending, so that it has the same format and compression.
part=part-${output##*/}

task() {
    local shard=$SLURM_ARRAY_TASK_ID
    # Status 1 is a complete run in which some puzzle was not solved.
    "$lanedoku" "$@" --shard "$shard/$shards" -o "$parts/$shard.$part" --stats "$parts/$shard.json" ||
        [[ $? -eq 1 ]]
    if ! is_the_submitted_run "$@"; then
        rm "$parts/$shard.json"
        refuse "an input has changed since the job was submitted"
    fi
}

# Replaces the output as lanedoku would: at the end of any links, and only once the new file is whole.
join() {
    local shard statistics=() target
    for ((shard = 1; shard <= shards; shard++)); do statistics+=("$parts/$shard.json"); done
    "$lanedoku" stats "${statistics[@]}" -o /dev/null
    target=$(realpath -m "$output")
    joined=${target%/*}/.lanedoku-join-$SLURM_JOB_ID.tmp
    trap 'rm -f "$joined"' EXIT
    : >"$joined"
    if [[ -e $target ]]; then
        # Only root may give a file away, and some file systems have no owners or permissions.
        chgrp -f --reference="$target" "$joined" || true
        chown -f --reference="$target" "$joined" || true
        chmod -f --reference="$target" "$joined" || true
    fi
    for ((shard = 1; shard <= shards; shard++)); do cat "$parts/$shard.$part"; done >>"$joined"
    [[ ! -e $target ]] || sync "$joined"
    mv -T "$joined" "$target" || refuse "the results are still in $parts; run the command again to join them"
    "$lanedoku" stats "${statistics[@]}" -q -o "$output.stats.json"
}

# The shard count, the arguments, and the size and age of each that is a file.
describe_run() {
    local argument
    for argument in "$shards" "$@"; do
        if [[ -f $argument ]]; then stat -L -c '%n %s %Y' "$argument"; else printf '%s\n' "$argument"; fi
    done
}

is_the_submitted_run() {
    describe_run "$@" | cmp -s - "$parts/run"
}

refuse() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# Runs a shard too small to hold a record, and prints any message. So lanedoku itself refuses what
# would fail in every task.
try() {
    "$lanedoku" "$@" --shard 2/4000000000 2>&1 || [[ $? -eq 1 ]]
}

# The options, the output's name and the input all bear on the format, so this looks at a real part.
check_command() {
    local message name=${part,,}
    [[ ! " $* " =~ \ --plot[\ =] ]] || refuse "--plot would draw only one shard"
    scratch=$(mktemp -d)
    trap 'rm -r "$scratch"' EXIT
    name=${name%.gz} && name=${name%.zst}
    message=$(try "$@" -o "$scratch/$name" --stats /dev/null) ||
        refuse "the command cannot run in shards: ${message//"$scratch/$name"/$output}"
    case $(head -c 6 "$scratch/$name" | LC_ALL=C tr -cd '[:graph:]') in
    PAR1*) refuse "parquet parts cannot be joined; use another format" ;;
    NUMPY) refuse "npy parts cannot be joined; use another format" ;;
    '[]'* | '[{'*) refuse "json parts cannot be joined; use jsonl" ;;
    esac
    rm -r "$scratch"
    trap - EXIT
}

check_outputs() {
    local name argument message
    for name in "$output" "$output.stats.json"; do
        [[ -f $name || ! -e $name ]] || refuse "$name is a folder or a device; name a file"
    done
    for argument in "$output" "$@"; do
        [[ ! $argument -ef $output.stats.json ]] || refuse "the statistics would overwrite $argument"
    done
    [[ -c /dev/full ]] || refuse "/dev/full is missing, so $output cannot be checked"
    # lanedoku checks and opens the output, and leaves it as it was when the statistics fail.
    message=$(try "$@" -o "$output" --stats /dev/full) || [[ $message == *"cannot write /dev/full"* ]] ||
        refuse "$message"
}

# Writes rising numbers as ranges, such as 1-3,7, since Slurm limits the length of that text.
as_ranges() {
    local first last ranges=() IFS=,
    while (($#)); do
        first=$1 last=$1
        while shift && [[ ${1-} == $((last + 1)) ]]; do last=$1; done
        if ((first == last)); then ranges+=("$first"); else ranges+=("$first-$last"); fi
    done
    echo "${ranges[*]}"
}

submit() {
    local shard array missing=() ranges after=() largest name queued
    [[ $output == [^-]* ]] || refuse "OUTPUT must be a file; write ./$output for one of that name"
    check_command "$@"
    check_outputs "$@"
    largest=$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 - 1 }')
    ((shards <= largest)) || refuse "this cluster's MaxArraySize allows at most $largest shards"

    mkdir -p "$parts"
    # One submission at a time, which finds the last one's jobs by their name.
    mkdir "$parts/lock" 2>/dev/null || refuse "another submission is under way; if not, remove $parts/lock"
    trap 'rmdir "$parts/lock"' EXIT
    name=lanedoku-$(realpath "$parts" | cksum | cut -d' ' -f1)
    queued=$(squeue --noheader --format=%F --name="$name,$name-join" | sort -u | xargs)
    [[ -z $queued ]] || refuse "jobs $queued are still queued or running for $output; wait, or scancel them"
    [[ -e $parts/run ]] || describe_run "$@" >"$parts/run"
    is_the_submitted_run "$@" ||
        refuse "$parts is from another command or an older input; remove it to start again"
    # A shard's statistics are renamed into place after its results.
    for ((shard = 1; shard <= shards; shard++)); do
        [[ -e $parts/$shard.json && -e $parts/$shard.$part ]] || missing+=("$shard")
    done
    if ((${#missing[@]})); then
        ranges=$(as_ranges "${missing[@]}")
        array=$(sbatch --parsable --job-name="$name" --array="$ranges" \
            --output="${parts//%/%%}/%a.log" "$0" --task "$shards" "$output" "$@")
        after=(--dependency="afterok:${array%;*}" --kill-on-invalid-dep=yes)
        echo "job ${array%;*}: shards $ranges of $shards"
    fi
    sbatch --job-name="$name-join" "${after[@]}" --output="${parts//%/%%}/join.log" \
        "$0" --join "$shards" "$output" "$@"
}

"$role" "$@"
