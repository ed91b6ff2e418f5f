-- lib/scenery.lua and lib/things.lua say what the letters are.
return {
  name = "Dusk Meadow",
  hints = {
    [7] = "← → to run, Space to jump",
    [19] = "Hold it to jump higher",
    [30] = "Land on raindrops",
    [41] = "↓ goes down a pipe",
    [54] = "A lantern glass takes one hit",
    [94] = "Light the lamp",
  },
  map = [[




                     oo
                                                               ooo ooo
                oo           ooo                     G                    oooo
                    ####     ---               oo   ---                   ----    ooo
                    ####                                     ######                      X
  @    ooo    ##########       d        P               d    ######        d   d        XX     L
###############################################  ##################   ############   ###############
###############################################  ##################   ############   ###############
]],
}
