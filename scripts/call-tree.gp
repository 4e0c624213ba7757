# The calls of one small solve, with the first on the left. See style.gp.
load 'call-tree.dat'
box = 128.; indent = 68.
width = 8 + box + indent * (max_depth < 2 ? 1 : max_depth - 1); height = 38. + 26 * rows
load 'style.gp'

eval heading('Call tree for '.tower)
eval margins(4., 4., 34., 4.)
unset border; unset grid; unset xtics; unset ytics
set xrange [0:width - 8]
set yrange [rows + 0.5:0.5]
left(depth) = (depth - 1) * indent
do for [depth=1:max_depth] {
    set label depth sprintf('depth %d', depth) at first left(depth), screen 1 - 26 / height left textcolor rgb '#555555'
}

do for [format in formats] {
    eval begin('call-tree', format)
    plot $calls using (left($1 - 1) + 30):3:(0):($2 - $3) with vectors nohead linestyle 100, \
         $calls using (left($1 - 1) + 30):($3 > 0 ? $2 : NaN):(indent - 30):(0) with vectors nohead linestyle 100, \
         $calls using (left($1) + box / 2):2:(box / 2):(0.45) with boxxyerror linecolor rgb '#e8f2f9' \
             fillstyle solid border linecolor rgb '#0072b2', \
         $calls using (left($1) + box / 2):($2 - 0.2):(bold(strcol(4))) with labels, \
         $calls using (left($1) + box / 2):($2 + 0.2):5 with labels
    unset output
}
