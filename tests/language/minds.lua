-- Strategies that mix, and one that a function makes.
loaded = {}

function loaded.play(_, _, options)
    return { [options[1]] = 1 / 3, [options[#options]] = 2 / 3 }
end

function always(move)
    return { play = function() return move end }
end

function weighs(weights, by)
    return { prefer = function(_, game) return weights[game.guess] * by // 1 end }
end
