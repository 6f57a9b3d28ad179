// The fixed part of each shell's completion script. It looks up what to offer in the table that completions.cpp writes.
#pragma once

#include <string_view>

namespace wm::completion_scripts {

// For Bash and zsh. Its arguments are the words after the program's name, up to the cursor.
inline constexpr std::string_view choosing = R"(
_wordmatter_choose() {
    local command=$1 effect='' flag='' place=1 word
    if (($# == 1)) || [[ $command == help ]]; then
        current=${2-$1}
        _wordmatter_offers commands
        return
    fi
    shift
    while (($# > 1)); do
        word=$1
        shift
        if [[ -n $flag ]]; then
            flag=''
        elif [[ $word == -?* ]]; then
            _wordmatter_offers "$command" "$word"
            ((${#offers[@]} == 0)) || flag=$word
        else
            ((place++ > 1)) || effect=$word
        fi
    done
    current=$1
    if [[ -z $flag && $current == --*=* ]]; then
        flag=${current%%=*} current=${current#*=}
    fi
    if [[ $flag == --set && $current == *=* ]]; then
        _wordmatter_offers "$effect" --set "${current%%=*}"
    elif [[ $flag == --set || $flag == --preset ]]; then
        _wordmatter_offers "$effect" "$flag"
    elif [[ -n $flag ]]; then
        _wordmatter_offers "$command" "$flag"
    elif [[ $current == -* ]]; then
        _wordmatter_offers "$command" flags
    else
        _wordmatter_offers "$command" "$place"
    fi
}
)";

inline constexpr std::string_view bash_ending = R"(
_wordmatter() {
    local line=${COMP_LINE:0:COMP_POINT} words offers current offer
    read -ra words <<<"$line"
    [[ $line != *' ' ]] || words+=('')
    _wordmatter_choose "${words[@]:1}"
    COMPREPLY=()
    for offer in "${offers[@]}"; do
        if [[ $offer == :file ]]; then
            compopt -o default
        elif [[ $offer != :* && $offer == "$current"* ]]; then
            [[ $offer != *= ]] || compopt -o nospace
            # Bash replaces only what follows an equals sign.
            [[ $current != *=* || $COMP_WORDBREAKS != *=* ]] || offer=${offer#*=}
            COMPREPLY+=("$offer")
        fi
    done
}

complete -F _wordmatter wordmatter
)";

inline constexpr std::string_view zsh_ending = R"(
_wordmatter() {
    local current
    local -a offers described
    _wordmatter_choose "${(@)words[2,CURRENT-1]}" "$PREFIX"
    [[ $current == "$PREFIX" ]] || compset -P 1 '*='
    described=("${(@)${(@)offers:#:*}/$'\t'/:}")
    if [[ $described[1] == *=:* ]]; then
        _describe parameter described -S '' && return
    else
        _describe wordmatter described && return
    fi
    ((${offers[(Ie):file]})) && _files
}

if [[ $funcstack[1] == _wordmatter ]]; then
    _wordmatter "$@"
else
    compdef _wordmatter wordmatter
fi
)";

inline constexpr std::string_view fish_ending = R"(
function __wordmatter_complete
    set -l words (commandline -opc)[2..]
    set -l current (commandline -ct)
    set -l effect ''
    set -l flag ''
    set -l place 1
    set -l before ''
    for word in $words[2..]
        if test -n "$flag"
            set flag ''
        else if string match -qr -- '^-.' $word
            count (__wordmatter_offers $words[1] $word) >/dev/null; and set flag $word
        else
            test $place -eq 1; and set effect $word
            set place (math $place + 1)
        end
    end
    if test -z "$flag"; and string match -qr -- '^--.*=' "$current"
        set -l parts (string split -m1 = -- $current)
        set flag $parts[1]
        set before $flag=
        set current $parts[2]
    end

    set -l key $words[1] $place
    if not set -q words[1]; or test $words[1] = help
        set key commands
    else if test "$flag" = --set; and string match -q -- '*=*' "$current"
        set key $effect --set (string split -f1 = -- $current)
    else if contains -- "$flag" --set --preset
        set key $effect $flag
    else if test -n "$flag"
        set key $words[1] $flag
    else if string match -q -- '-*' "$current"
        set key $words[1] flags
    end
    for offer in (__wordmatter_offers $key)
        if test $offer = :file
            printf '%s\n' $before(__fish_complete_path "$current")
        else if test $offer != :value
            printf '%s\n' $before$offer
        end
    end
end

complete -c wordmatter -f -k -a '(__wordmatter_complete)'
)";

}  // namespace wm::completion_scripts
