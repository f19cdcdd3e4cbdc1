function letters(n)
    return #tostring(n)
end

function total(list, extra)
    local sum = extra
    for _, value in pairs(list) do
        sum = sum + value
    end
    return sum
end

function is_even(n)
    return n % 2 == 0
end

function key_order()
    local keys = 0
    for _, digit in pairs({ b = 5, a = 4, [10] = 3, [2] = 2, [true] = 1 }) do
        keys = keys * 10 + digit
    end
    return keys
end

copycat = {}
function copycat.play(_, view, options)
    return view.secret or options[#options]
end
