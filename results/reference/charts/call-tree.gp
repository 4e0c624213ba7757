# The calls of one small solve, with the first on the left. See style.gp.
load 'call-tree.dat'
width = 225 * (deepest < 2 ? 2 : deepest); height = 90 + 56 * rows
load 'style.gp'

set label 100 bold('Call tree for '.tower) at screen 0.5, screen 1 - 20. / height center
set lmargin at screen 0.01; set rmargin at screen 0.99
set tmargin at screen 1 - 75. / height; set bmargin at screen 12. / height
unset key; unset border; unset grid; unset xtics; unset ytics
set xrange [0.5:deepest + 0.5]
set yrange [rows + 0.5:0.5]
do for [depth=1:deepest] {
    set label depth sprintf('depth %d', depth) at first depth, screen 1 - 58. / height center textcolor rgb '#555555'
}
half_width = 0.42

do for [format in formats] {
    eval begin('call-tree', format)
    plot $calls using ($1 - 1 + half_width):3:(1 - 2 * half_width):($2 - $3) with vectors nohead linestyle 100, \
         $calls using 1:2:(half_width):(0.42) with boxxyerror linecolor rgb '#e8f2f9' \
             fillstyle solid border linecolor rgb '#0072b2', \
         $calls using 1:($2 - 0.17):(bold(strcol(4))) with labels, \
         $calls using 1:($2 + 0.19):5 with labels
    unset output
}
