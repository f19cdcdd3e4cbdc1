# Completion of countout for fish. The words come from the program itself, so they are never stale.

function __countout_verbs
    countout --help | sed -n '/^Verbs:/,/^$/p' | string replace -rf '^  ([a-z]+) +(.*)' '$1\t$2'
end

function __countout_flags
    countout --help | string replace -rf '^  (?:-., )?(--[a-z-]+).*  (.*)' '$1\t$2'
end

function __countout_rules
    countout list | string replace -rf '^  (\S+) +(.*)' '$1\t$2'
end

function __countout_wants_rule
    set -l words (commandline -opc)
    test (count $words) = 1
    or begin
        test (count $words) = 2; and contains -- $words[2] (__countout_verbs | cut -f1)
    end
end

complete -c countout -n 'test (count (commandline -opc)) = 1' -a '(__countout_verbs)'
complete -c countout -n __countout_wants_rule -a '(__countout_rules)'
complete -c countout -n 'string match -q -- "-*" (commandline -ct)' -a '(__countout_flags)'
complete -c countout -l format -x -a 'table plain csv json bfile text svg html efg dot'
