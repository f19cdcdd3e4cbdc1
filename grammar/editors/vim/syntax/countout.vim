" Vim highlighting for countout's rule files.

if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax keyword countoutKeyword and bouncing break choose chooses circle count each else every expect
syntax keyword countoutKeyword first for from go if in is let line not option or param player prefer
syntax keyword countoutKeyword print remove repeat require reverse roll rounded seeing set show skip
syntax keyword countoutKeyword stop then times turn until use where while
syntax keyword countoutPhrase down ends half has last lower of person place quarter third to up upper

syntax case match
syntax keyword countoutBuiltin abs alive all any best chance current cycles false fib gcd here
syntax keyword countoutBuiltin is_prime last_out lcm max me mean min moves order plays prime removed
syntax keyword countoutBuiltin reversed round round_out size solutions sorted sum survives survivor
syntax keyword countoutBuiltin survivors true when
syntax match countoutNumber "\<\d\+\(_\d\+\)*\([eE]+\=\d\+\)\=\>"
syntax region countoutText start=+["“„]+ end=+["”“]+ oneline
syntax match countoutComment "#.*" contains=@Spell

highlight default link countoutKeyword Statement
highlight default link countoutPhrase Keyword
highlight default link countoutBuiltin Identifier
highlight default link countoutNumber Number
highlight default link countoutText String
highlight default link countoutComment Comment

let b:current_syntax = 'countout'
