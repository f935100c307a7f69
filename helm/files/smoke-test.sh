#!/bin/sh
# What `helm test` runs: a small sweep through FABRICBENCH_SERVER, whose result must be what the wire allows.
set -eu

ask() {
  curl --silent --show-error --noproxy '*' --max-time 10 --output /dev/null "$@"
}

# A new pod's network policies can take a moment to apply.
ask --fail --retry 30 --retry-delay 2 --retry-all-errors "$FABRICBENCH_SERVER/actuator/health/readiness"

status=$(ask --write-out '%{http_code}' "$FABRICBENCH_SERVER/api/v1/experiments")
if [ "$status" != 401 ]; then
  echo "FAILED: a request without a token got $status, not 401" >&2
  exit 1
fi

experiment=$(mktemp)
trap 'rm -f "$experiment"' EXIT
# A new seed, so that a worker must run it and no stored result is reused.
cat >"$experiment" <<END
name: Smoke test
system: {profile: ideal}
workload: {kind: osu_bw, sizes: 256KiB}
sweep: {system.fabric.link.rate: [100Gb/s, 200Gb/s, 400Gb/s]}
seed: $(date +%s)
END
id=$(fabricbench submit "$experiment")
results=$(fabricbench results "$id" --wait --csv)

printf '%s\n' "$results" | awk -F, '
  NR == 1 { for (field = 1; field <= NF; field++) column[$field] = field; next }
  {
    wire = $column["system.fabric.link.rate"] * 125
    got = $column["bandwidth_mb_s"]
    printf "%d MB/s on a wire of %d MB/s\n", got, wire
    if (got > 0.9 * wire && got <= wire) right++
  }
  END { if (right != 3) { print "FAILED: three runs should each have filled their wire"; exit 1 } }'

fabricbench delete "$id"
echo PASSED
