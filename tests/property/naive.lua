-- People as a plain list, moved one step at a time: the language's rules with no cleverness at all.
-- A statement that the language refuses raises "refused".
local Naive = {}
Naive.__index = Naive

function Naive.new(shape, labels)
    local self = setmetatable({ shape = shape, at = 1, facing = 1, round = 0 }, Naive)
    self.people = table.move(labels, 1, #labels, 1, {})
    self.seats = table.move(labels, 1, #labels, 1, {})
    self.order, self.round_out = {}, {}
    return self
end

local function need(condition)
    if not condition then
        error("refused", 0)
    end
end

function Naive:step()
    local ahead = self.at + self.facing
    if self.people[ahead] then
        self.at = ahead
    elseif self.shape == "circle" then
        self.at = (ahead - 1) % #self.people + 1
    else
        need(self.shape == "bouncing line")
        if #self.people > 1 then
            self.facing = -self.facing
            self.at = self.at + self.facing
        end
    end
end

function Naive:skip(steps)
    need(steps >= 0)
    for _ = 1, #self.people > 0 and steps or 0 do
        self:step()
    end
end

function Naive:count(steps)
    need(steps >= 1 and #self.people > 0)
    self:skip(steps - 1)
end

-- Moves on from an empty seat that lies just before `place`.
function Naive:leave(place)
    self.at = self.facing == 1 and place or place - 1
    if self.people[self.at] or #self.people == 0 then
        return
    elseif self.shape == "circle" then
        self.at = (self.at - 1) % #self.people + 1
    else
        self.at = self.at - self.facing
        self.facing = self.shape == "line" and self.facing or -self.facing
    end
end

function Naive:remove(place)
    need(self.people[place])
    local label = table.remove(self.people, place)
    self.order[#self.order + 1] = label
    self.round_out[label] = self.round
    if place == self.at then
        self:leave(place)
    elseif place < self.at then
        self.at = self.at - 1
    end
end

function Naive:place(place)
    need(#self.people > 0 and (self.shape == "circle" or self.people[place]))
    return (place - 1) % #self.people + 1
end

function Naive:go_to_person(label)
    local place = 1
    for _, seated in ipairs(self.seats) do
        if seated == label then
            if self.round_out[label] then
                return self:leave(place)
            end
            self.at = place
            return
        end
        place = place + (self.round_out[seated] and 0 or 1)
    end
    need(false)
end

local function reverse(list)
    for i = 1, #list // 2 do
        list[i], list[#list + 1 - i] = list[#list + 1 - i], list[i]
    end
end

function Naive:reverse()
    reverse(self.people)
    reverse(self.seats)
    self.at = #self.people + 1 - self.at
end

return Naive
