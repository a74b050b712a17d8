# Before a master stops, has another take over, so that nobody waits for it to be missed.
. "$(dirname "$0")/peers.sh"

# Only one sentinel is asked, or two failovers would race. It ignores a repeat.
ask_for_failover() {
    for sentinel in $SENTINELS; do
        named=$(named_by "$sentinel")
        [ "$named" != "$SELF" ] || ask "$sentinel" sentinel failover astrogate
        [ -z "$named" ] || break
    done
}

give_up=$(($(date +%s) + 20))
while [ "$(date +%s)" -lt "$give_up" ]; do
    master=$(agreed_master)
    [ "${master:-$SELF}" = "$SELF" ] || break
    ask_for_failover
    sleep 0.25
done
