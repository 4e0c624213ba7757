# Time per move beside instructions per move, on logarithmic axes. See style.gp.
load 'cost.dat'
height = 66. + 17 * count
load 'style.gp'

stats $costs using 3:4 name 'time' nooutput
stats $costs using 6:6 name 'work' nooutput
max_count = work_max_x
has_counts = max_count > 0
if (has_counts) { stats $costs using ($6 > 0 ? $6 : max_count):6 name 'work' nooutput }
panel = (width - name_width - 6) / (has_counts ? 2 : 1)
set yrange [count + 0.6:0.4]
unset ytics; set grid xtics noytics
set logscale x; set format x '%h'
x_range(low, high) = sprintf("set xrange [%e:%e]; set xtics 1e-6, %d", 10.0**floor(log10(low / 1.2)), \
                             high * 2 * (high / low)**0.25, has_counts && high / low > 100 ? 100 : 10)
markers(column) = sprintf("for [i=1:count] $costs using (only($%d > 0, %d)):1 with points pointtype marker[i] %s %s", \
                          column, column, marker_size, ink)

do for [format in formats] {
    eval begin('cost', format)
    set multiplot

    eval heading('What one move costs')
    do for [i=1:count] { set label i name[i] at graph -0.03, first i right noenhanced }
    eval margins(name_width + 6, has_counts ? panel + 20 : 10., 22., 32.)
    eval x_title('ns (log scale)')
    eval x_range(time_min_x, time_max_y)
    eval "plot $costs using 2:1:3:4 with xerrorbars pointtype -1 linecolor rgb 'black', ".markers(2).", \
          $costs using 4:1:5 with labels left offset 0.7,0"

    if (has_counts) {
        unset label
        eval margins(name_width + 10 + panel, 14., 22., 32.)
        eval x_title('instructions (log scale)')
        eval x_range(work_min_x, work_max_x)
        eval 'plot '.markers(6).', $costs using ($6 > 0 ? $6 : NaN):1:7 with labels left offset 0.7,0'
    }
    unset multiplot
    unset output
}
