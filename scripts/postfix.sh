#!/usr/bin/env bash
# scripts/postfix.sh FOLDER PORT USER PASSWORD
# A throw-away Postfix for the tests, on loopback. It asks for STARTTLS and a log-in, lets USER send only as USER, puts
# mail for cat@club.test into FOLDER/mail/cat/new, and can relay nowhere. FOLDER holds certificate.pem and key.pem, and
# gets the log. It needs root, runs in the foreground, and dies with its parent.
set -euo pipefail

folder=$1
port=$2
user=$3
password=$4
scripts=$(dirname "${BASH_SOURCE[0]}")
postfix=$("$scripts/unpack.sh" postfix)
sasl=$("$scripts/unpack.sh" sasl2-bin)
LD_LIBRARY_PATH=$(find "$postfix" "$sasl" -name '*.so*' -printf '%h\n' | sort -u | paste -sd :)
export LD_LIBRARY_PATH

cd "$folder"
chmod 755 .
mkdir -p settings/sasl queue/pid
install -d -o daemon -m 700 data queue/{active,bounce,corrupt,defer,deferred,flush,hold,incoming,private,public,trace}
install -d -o nobody mail

echo -n "$password" | "$sasl/usr/sbin/saslpasswd2" -p -c -f "$folder/users.db" -u "${user#*@}" "${user%@*}"
chown daemon users.db
cat >settings/sasl/smtpd.conf <<END
pwcheck_method: auxprop
auxprop_plugin: sasldb
sasldb_path: $folder/users.db
mech_list: DIGEST-MD5 CRAM-MD5 PLAIN LOGIN
END

cat >settings/main.cf <<END
compatibility_level = 3.6
daemon_directory = $postfix/usr/lib/postfix/sbin
shlib_directory = $postfix/usr/lib/postfix
meta_directory = $folder/settings
queue_directory = $folder/queue
data_directory = $folder/data
import_environment = MAIL_CONFIG LD_LIBRARY_PATH LANG=C
maillog_file = $folder/log
maillog_file_prefixes = $folder
# Every Debian has these two, while Postfix's own come only with installing it.
mail_owner = daemon
setgid_group = mail

myhostname = relay.club.test
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
smtpd_peername_lookup = no
mydestination =
alias_maps =
default_transport = error:this Postfix relays nowhere
virtual_mailbox_domains = club.test
virtual_mailbox_base = $folder/mail
virtual_mailbox_maps = inline:{ cat@club.test=cat/ }
virtual_uid_maps = static:$(id -u nobody)
virtual_gid_maps = static:$(id -g nobody)

smtpd_tls_security_level = encrypt
smtpd_tls_chain_files = $folder/key.pem, $folder/certificate.pem
smtpd_tls_received_header = yes
smtpd_sasl_auth_enable = yes
smtpd_sasl_authenticated_header = yes
cyrus_sasl_config_path = $folder/settings/sasl
smtpd_sender_login_maps = inline:{ $user=$user }
smtpd_helo_restrictions = reject_non_fqdn_helo_hostname
smtpd_sender_restrictions = reject_sender_login_mismatch
smtpd_relay_restrictions = reject_unauth_destination
smtpd_recipient_restrictions = permit_sasl_authenticated, reject
END

# There is no smtp client among these.
cat >settings/master.cf <<END
127.0.0.1:$port inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
proxymap unix - - n - - proxymap
anvil unix - - n - 1 anvil
error unix - - n - - error
retry unix - - n - - error
virtual unix - n n - - virtual
postlog unix-dgram n - n - 1 postlogd
END
# Postfix waits for settings that were written a moment ago.
touch -d '1 minute ago' settings/*.cf

exec setpriv --pdeathsig TERM "$postfix/usr/lib/postfix/sbin/master" -c "$folder/settings"
