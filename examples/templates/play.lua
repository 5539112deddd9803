local troll = game.spawn("Troll")
game.Living.set(troll, {name = "Old " .. "Mossback"})
game.Runner.set(troll, {heading = {y = -0.5}})

local living, legs = game.Living.get(troll), game.Runner.get(troll)
print(("%s has %d hp, fears %s and heads %g, %g"):format(living.name, living.hp, living.weakness, legs.heading.x, legs.heading.y))

game.grant(troll, "shielded")
game.Vulnerable.hurt(troll, 100, "steel")
game.revoke(troll, "shielded")

while game.state(troll) == "alive" do
  print("burnt down to " .. game.Vulnerable.hurt(troll, 5, "fire"))
end
print("now " .. game.state(troll))
