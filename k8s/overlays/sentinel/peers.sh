# What the other scripts share. SELF is this pod's host:port; NODES and SENTINELS list all three
# of each. redis-cli takes the password from REDISCLI_AUTH.
set -eu
: "${REDISCLI_AUTH:?The Secret has an empty redis-password}"

# Prints nothing if the peer does not answer.
ask() {
    peer=$1
    shift
    timeout 2 redis-cli -h "${peer%:*}" -p "${peer##*:}" "$@" 2>/dev/null || true
}

named_by() {
    ask "$1" sentinel get-master-addr-by-name astrogate | paste -s -d : - | grep ':[0-9][0-9]*$' || true
}

# One line for each sentinel that answers.
named_masters() {
    for sentinel in $SENTINELS; do named_by "$sentinel"; done | sort
}

# The master that two of the three name, if there is one.
agreed_master() {
    named_masters | uniq -d
}
