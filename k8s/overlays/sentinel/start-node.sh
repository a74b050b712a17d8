# Starts Redis in the role that the sentinels give it. The arguments go to redis-server.
#
# Replicas copy their master, so a master that lacked data would wipe them. A replica that has just
# started may lack it twice over: in memory until it has synced, and on disk until it has written
# that copy out. Redis and the sentinels guard against neither.
. "$(dirname "$0")/peers.sh"
# Not every network lets a pod reach itself through its Service.
HERE=127.0.0.1:${SELF##*:}

# A node with an empty volume or an unwritten copy waits, and the sentinels promote another.
may_lead() {
    [ -d appendonlydir ] && [ ! -e copy-not-written ] && return
    for node in $NODES; do
        [ "$node" = "$SELF" ] || [ "$(ask "$node" dbsize)" = 0 ] || return 1
    done
}

# The time since the link went down is -1 while there has never been one.
has_synced() {
    ask "$HERE" info replication |
        grep -q -e ^role:master -e ^master_link_status:up -e '^master_link_down_since_seconds:[0-9]'
}

has_written_its_copy() {
    [ "$(ask "$HERE" info persistence | grep -c -e ^aof_enabled:1 -e ^aof_last_bgrewrite_status:ok \
        -e ^aof_rewrite_in_progress:0 -e ^aof_rewrite_scheduled:0)" = 4 ]
}

watch_first_sync() {
    until has_synced && [ "$(ask "$HERE" config set replica-priority 100)" = OK ]; do sleep 0.2; done
    until has_written_its_copy; do sleep 0.2; done
    rm copy-not-written && sync .
}

while true; do
    master=$(agreed_master)
    # Under a name that is not on the list, the master could be this very node.
    case " $NODES " in *" $master "*) ;; *) master= ;; esac
    if [ "$master" = "$SELF" ]; then
        may_lead && rm -f copy-not-written && break
    elif [ -n "$master" ]; then
        # The sentinels never promote a replica whose priority is 0.
        set -- "$@" --replicaof "${master%:*}" "${master##*:}" --replica-priority 0
        touch copy-not-written
        sync .
        watch_first_sync &
        break
    fi
    echo "Waiting for two sentinels to name a master that has the data."
    sleep 0.5
done

exec redis-server "$@" --port "${SELF##*:}" --masterauth "$REDISCLI_AUTH" \
    --replica-announce-ip "${SELF%:*}"
