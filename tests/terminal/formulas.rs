//! Sliders for parameters, the editor of formulas, and the chart of measures.

use crate::screen::{DELETE, DOWN, END, HOME, LEFT, RIGHT, Screen, UP};

/// The last value of a column of `pasture run` with these arguments.
fn last(screen: &Screen, arguments: &str, column: &str) -> String {
    let table = screen.output_of(&format!("run {arguments}"));
    let mut row =
        table.lines().next().unwrap().split(',').zip(table.lines().last().unwrap().split(','));
    row.find(|it| it.0 == column).unwrap().1.to_owned()
}

fn of_file(text: &str, options: &str) -> Screen {
    let setup = format!("cat > a.toml <<'END'\nsize = '9x9'\ngrass = 'none'\n{text}\nEND");
    Screen::app((80, 24), &setup, &format!("a.toml {options}"))
}

#[test]
fn a_parameter_has_a_slider_under_the_field_and_is_first_in_the_panel() {
    let mut screen = Screen::of("daisyworld --seed 1 --paused");
    let (_, row) = screen.find("luminosity ━");
    screen.mouse(0, (20, row)).shows("The strength of the sun.");
    screen.mouse(32, (79, row)).shows("● 1.6");
    screen.keys(&format!("\x1b[<0;80;{}m", row + 1)).keys(">").shows("tick 50 ");
    let white = last(&screen, "daisyworld --seed 1 --set luminosity=1.6 --ticks 50", "white");
    screen.shows(&format!("white={white} "));
    screen.keys("e").shows(" Parameters ");
    screen.keys(LEFT).shows("from t=50 on").shows("lifeless=76.16");
}

#[test]
fn a_parameter_of_the_start_says_so_and_begins_a_new_run() {
    let mut screen = Screen::of("fire --seed 1 --size 30x30 --ticks 40 --speed max");
    screen.shows("tick 40 ").shows("(restarts)");
    screen.keys("e").says("have a tree. Restarts the run.");
    screen.keys("0.9\r").shows("begun again");
    screen.says("crossed=1 (was 0)");
}

#[test]
fn a_slip_is_shown_and_mended_where_it_stands() {
    let mut screen = Screen::of("boldness --seed 1 --paused");
    screen.keys("e").click_on(" Voles ").click_on("Bite").keys("\r").shows("Names here: boldness");
    screen.keys(HOME).keys(&DELETE.repeat(3)).keys("bldness / 2\r");
    screen.shows("^^^^^^^").shows("did you mean `boldness`?").shows("bldness / 2 + 1.6 * boldness");
    screen.keys(RIGHT).keys("o").keys(END).paste("\r + 0.1  # more").keys("\r").shows("Bite !");
    let options = "boldness --seed 1 --ticks 50 --set voles.bite=boldness/2+1.6*boldness+0.1";
    let voles = last(&screen, options, "voles");
    screen.keys(">").shows("tick 50 ").shows(&format!("voles {voles} "));
}

#[test]
fn a_refused_value_is_kept_and_a_long_formula_scrolls() {
    let mut screen = Screen::of("wolf-sheep --seed 1 --paused");
    screen.keys("e").click_on(" Wolves ").click_on("Cost of living").keys("2 *\r");
    screen.shows(" wolves.cost ");
    screen.keys(END).paste(&" age +".repeat(665)).keys(" 77").shows("+ 77");
    screen.keys(HOME).shows("2 * age + age");
    screen.keys(DOWN).keys(UP).keys("1").shows("12 * age");
    screen.paste("1234").shows("limit of 4,000 characters");
    screen.click_on("2 * age").keys("0\r");
    screen.shows("Cost of living !").shows("102 * age");
}

#[test]
fn a_formula_with_no_number_pauses_the_run_and_one_key_mends_it() {
    let mut screen = of_file("[globals]\nshare = { next = '6 / (5 - tick)' }", "--ticks 9");
    screen.shows("The run has paused").says("stopped before t=5: share.next").shows("help: guard");
    screen.shows("tick 4 ").shows("stopped by share.next");
    screen.click_on("[Mend]").shows("[Apply]");
    screen.keys(LEFT).keys(" + 0.5\r");
    screen.shows("tick 9 ").shows("share=-1.71");
}

#[test]
fn measures_that_do_not_fit_take_turns_and_the_pointer_reads_them() {
    let measures: String = (1..=9).map(|it| format!("m{it} = 'tick * -{it}e-9'\n")).collect();
    let mut screen = of_file(&format!("[measures]\n{measures}"), "--ticks 50 --speed max --ascii");
    screen.shows("m1=-5e-8").lacks("m9=");
    screen.keys("AAAAAAAA").shows("m9=-4.5e-7").lacks("working out");
    let (column, row) = screen.find("m9=");
    let axis = screen.rows()[usize::from(row) + 1][column.into()..].find('+').unwrap() as u16;
    screen.mouse(35, (column + axis + 1, row + 1)).shows(" t=0 ").shows("m9=0 ");
}

#[test]
fn a_followed_animal_shows_its_attributes_which_are_also_charted() {
    let text = "[species.moles]\ncount = 1\nspeed = 'size'\nattributes.size = { start = 0.25, next = '2 * size' }";
    let mut screen = of_file(text, "--paused");
    screen.keys("i.").shows("size 0.5").lacks("NaN");
    screen.click_on(" Traits ").shows("size of the moles: mean 0.5");
}

#[test]
fn the_editor_and_the_charts_stand_any_size() {
    let mut screen =
        of_file("[parameters]\nk = { value = 1, range = '0..2' }\n[measures]\nm = '-k'", "");
    screen.keys("e\t\t\r").shows("[Apply]");
    screen.paste(" # 草\u{301}\u{7}\n\n + é").keys("\r").shows("is not a name");
    for size in [(1, 1), (5, 3), (30, 4), (31, 7), (6, 30), (200, 9), (80, 24)] {
        screen.resize(size);
        screen.keys(UP).keys(LEFT).keys(END).keys(DOWN).click((size.0 / 2, size.1 / 2));
    }
    screen.shows("+ é");
    screen.escape("[Apply]");
}
