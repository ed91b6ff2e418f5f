-- lib/scenery.lua and lib/things.lua say what the letters are.
return {
  name = "Coin cellar",
  map = [[
####################
####################
#                  #
#                  #
# @       oooo     #
#         ----     #
#    oooo          #
#    ----          #
#                  #
#   oooooooooo  P  #
####################
####################
]],
}
