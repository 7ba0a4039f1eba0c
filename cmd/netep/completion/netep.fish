function __netep_words
    set -l before (commandline -opc)
    set -l unfinished (commandline -ct)
    netep __complete $before[2..] "=$unfinished" 2>/dev/null
end
complete -c netep -f -n 'count (__netep_words) >/dev/null' -a '(__netep_words)'
