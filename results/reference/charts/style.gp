# The look that all charts share. Each NAME.gp loads its figures from NAME.dat, and then this file.
#
# Run `gnuplot NAME.gp` in the charts directory to redraw NAME.svg, NAME.png and NAME.pdf.
# `bench report` moves edited files to kept/ and writes its own, so restyle a copy of the directory.

set encoding utf8
if (!exists('formats')) { formats = 'svg png pdf' }
# All lengths are in points. 340 are 12 cm, and at that width the text is 8.5 pt.
if (!exists('width')) { width = 340. }
if (!exists('height')) { height = exists('count') && count > 9 ? 205. + 11 * (count - 9) : 205. }

# The terminals measure fonts, lines and points differently. These settings make them agree.
terminal(format) = \
    format eq 'svg' ? sprintf("svg size %d,%d font 'sans-serif,17' background 'white' linewidth 1.4", 2 * width, 2 * height) : \
    format eq 'png' ? sprintf("pngcairo size %d,%d font 'sans,8.5' fontscale 3 linewidth 2.8 dashlength 2.8", 4 * width, 4 * height) : \
                      sprintf("pdfcairo size %.3fin,%.3fin font 'sans,8.5' fontscale 0.75 linewidth 1.1", width / 72., height / 72.)
point_scale(format) = format eq 'svg' ? 0.85 : format eq 'png' ? 3 : 0.72
begin(chart, format) = sprintf("set terminal %s; set output '%s.%s'; dot = %f; %s", \
                               terminal(format), chart, format, point_scale(format), name_lines)
bold(text) = '{/:Bold '.text.'}'
margins(left, right, top, bottom) = sprintf( \
    "set lmargin at screen %f; set rmargin at screen %f; set tmargin at screen %f; set bmargin at screen %f", \
    left / width, 1 - right / width, 1 - top / height, bottom / height)
heading(text) = sprintf("set label 100 bold('%s') at screen 0.5, screen %f center", text, 1 - 9 / height)
y_title(text) = sprintf("set label 101 '%s' at screen %f, graph 0.5 center rotate by 90", text, 8 / width)
x_title(text) = sprintf("set label 102 '%s' at graph 0.5, screen %f center", text, 8 / height)

unset key
set border 3 linecolor rgb '#333333'
set tics nomirror out scale 0.5,0
set xtics offset 0,0.2; set ytics offset 0.4,0
set grid xtics ytics linetype 1 linecolor rgb '#e2e2e2' linewidth 0.8
set errorbars 0.6
set pointintervalbox 0.001  # no white gap around a point, which would make a solid line look dashed
set style line 100 linecolor rgb '#555555' linewidth 1.4
set clip two

# Each line is named, beside its marker, at the height where it ends.
name_width = exists('longest_name') ? 8 + 4.7 * longest_name : 0
frame(left) = margins(left, name_width + 12, 22., 32.)
eval frame(44.)
name_lines = !exists('name_height') ? '' : \
    "do for [i=1:count] { set label i name[i] at screen 1 - (name_width + 3) / width, graph name_height[i] \
     left noenhanced point pointtype marker[i] pointsize dot * size[i] * 1.15 linecolor rgb colour[i] offset 0.5,-0.2 }"

# An axis of disks, with at most about `tics` whole-numbered tics.
tic_step(span, tics) = span <= tics ? 1 : span <= 2 * tics ? 2 : span <= 5 * tics ? 5 : span <= 10 * tics ? 10 : 20
disk_axis(from, to) = sprintf("eval x_title('disks, n'); set xrange [%f:%f]; set xtics %d", \
    from - 0.5 - (to - from) / 100., to + 0.5 + (to - from) / 100., tic_step(to - from, 8))

# The levels of optimization, at 0 to 3.
level_axis = "eval x_title('level of optimization'); set xrange [-0.3:3.3]; \
    set xtics ('-O0' 0, '-O1' 1, '-O2' 2, '-O3' 3)"

# A logarithmic axis of plain numbers, with finer tics when it is short.
log_axis(low, high) = sprintf("set logscale y; set format y '%%.7g'; set yrange [%e:%e]; set ytics %s", low, high, \
    high / low > 300 || low < 0.001 || high > 20000 ? '1e-12, 10' : \
    high / low < 30 && low > 0.09 && high < 15 ? '(0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10)' : \
    '(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000)')

# The axis that the data asks for: logarithmic, or linear from zero.
y_axis(text) = is_log ? y_title(text.' (log scale)').'; '.log_axis(y_min, y_max) \
                      : y_title(text).sprintf('; set yrange [0:%e]', y_max)

# A ratio within this band may not repeat.
ratio_band = "set object 1 rectangle from graph 0, first 1 / band to graph 1, first band behind \
    fillcolor rgb '#dddddd' fillstyle solid noborder; \
    set arrow 1 from graph 0, first 1 to graph 1, first 1 nohead back linecolor rgb '#555555'"

# The pieces of a plot of $points. Solver i has name[i], colour[i], marker[i] and size[i].
only(condition, column) = $1 == i && condition ? column(column) : NaN
ink = 'linecolor rgb colour[i]'
marker_size = 'pointsize dot * size[i] * 1.15'

# Lines may coincide, so each is thinner than the one before, and drawn over it.
thinning = 'linewidth 1 + 1.6 * (count - i) / count '

measured = "for [i=1:count] $points using 2:(only($6 == 0, 3)) with lines ".thinning.ink.", \
    for [i=1:count] $points using 8:(only($6 == 0, 3)):(only($6 == 0, 4)):(only($6 == 0, 5)) \
        with yerrorbars pointtype -1 linewidth 0.8 ".ink.", \
    for [i=1:count] $points using 8:(only($6 == 0, 3)) with points pointtype marker[i] ".marker_size." ".ink

# A white point under each hollow one keeps the dashed line from filling it.
projected = "for [i=1:count] $points using 2:(only($7 == 1, 3)) with lines dashtype (4,4) linewidth 1.1 ".ink.", \
    for [i=1:count] $points using 8:(only($6 == 1, 3)) with points pointtype marker[i] ".marker_size." linecolor rgb 'white', \
    for [i=1:count] $points using 8:(only($6 == 1, 3)) with points pointtype marker[i] - 1 linewidth 0.7 ".marker_size." ".ink

times = exists('any_projected') && any_projected ? projected.', '.measured : measured
