"""The intervals in a sweep's tables are those that SciPy gives for its runs."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from scipy import stats

import pasture

OUTCOMES = ["lynxes", "mean_lynxes", "weather", "mean_females"]


def study(runs: int = 30, **options: object) -> pasture.Tables:
    vary = {"founders": [4, 12], "catastrophes": [0, 0.1]}
    pasture.sweep("viability", vary=vary, runs=runs, ticks=30, out="study", **options)
    return pasture.tables("study")


def assert_same_interval(ours: list[float], theirs: tuple[float, float]) -> None:
    assert_allclose(ours, theirs, rtol=0, atol=1e-9 * (theirs[1] - theirs[0]))


@pytest.mark.parametrize("runs", [2, 3, 4, 5, 30])
def test_means_have_students_interval_and_shares_wilsons(runs: int) -> None:
    tables = study(runs)
    for row, (_, own) in enumerate(tables.runs.groupby(["founders", "catastrophes"])):
        summary = tables.summary.loc[row]
        for name in (it for it in OUTCOMES if own[it].std() > 0):
            theirs = stats.ttest_1samp(own[name], 0).confidence_interval()
            assert_same_interval(list(summary[[f"{name}_mean_low", f"{name}_mean_high"]]), theirs)
        wilson = stats.binomtest(int((own.lynxes > 0).sum()), runs).proportion_ci(method="wilson")
        assert_same_interval(list(summary[["lynxes_survived_low", "lynxes_survived_high"]]), wilson)


@pytest.mark.parametrize("is_independent", [False, True])
def test_effects_are_paired_by_seed_or_else_welchs(is_independent: bool) -> None:
    tables = study(control={"founders": 4}, independent_seeds=is_independent)
    runs = tables.runs.assign(lynxes_survived=(tables.runs.lynxes > 0) * 1.0)
    assert runs.seed.nunique() == (120 if is_independent else 30)
    effects = tables.effects.query("outcome in ['lynxes', 'mean_females', 'lynxes_survived']")
    assert len(effects) == 6
    for it in effects.itertuples():
        alike = runs[runs.catastrophes == it.catastrophes]
        ours, control = (alike[alike.founders == count][it.outcome] for count in (12, 4))
        if is_independent:
            theirs = stats.ttest_ind(ours, control, equal_var=False)
        else:
            theirs = stats.ttest_rel(ours, control)
        assert_same_interval([it.difference_low, it.difference_high], theirs.confidence_interval())
        assert it.difference == pytest.approx(ours.mean() - control.mean())
        assert np.isnan(it.pairs) if is_independent else it.pairs == 30


@pytest.mark.filterwarnings("ignore:The confidence interval is undefined")
def test_extinction_is_kaplan_and_meiers_with_greenwoods_variance() -> None:
    tables = study(100, until="count(lynxes) == 0 or weather > 0.9")
    runs = tables.runs.query("founders == 4 and catastrophes > 0")
    ours = tables.extinction.query("founders == 4 and catastrophes > 0 and 0 < extinct < 1")
    is_censored = runs.lynxes_extinct_at.isna()
    assert (runs.ticks[is_censored] < 30).sum() > 10
    theirs = stats.ecdf(stats.CensoredData.right_censored(runs.ticks, is_censored)).cdf
    chance = theirs.evaluate(ours.tick)
    assert_allclose(ours.extinct, chance)
    # Wilson's ends are where the chance is z standard errors away, for so many trials.
    wald = theirs.confidence_interval(0.1)
    error = (wald.high.evaluate(ours.tick) - chance) / stats.norm.ppf(0.55)
    trials = chance * (1 - chance) / error**2
    for end in (ours.extinct_low, ours.extinct_high):
        assert_allclose(
            abs(end - chance) / np.sqrt(end * (1 - end) / trials), stats.norm.ppf(0.975)
        )


def test_a_control_and_a_report_can_be_asked_of_a_finished_folder() -> None:
    before = study(3)
    assert before.effects is None and before.series is None
    seen = []
    runs = pasture.sweep(
        "study/manifest.json",
        out="study",
        control={"catastrophes": 0},
        report="study.html",
        question="Do disasters matter?",
        progress=lambda *it: seen.append(it),
    )
    assert set(seen) <= {(12, 12)}
    assert_frame_equal(
        before.runs.drop(columns="error_message"), runs.drop(columns="error_message")
    )
    assert "Do disasters matter?" in Path("study.html").read_text()
    pasture.sweep("study.html", out="again")
    assert_frame_equal(pasture.tables("again").effects, pasture.tables("study").effects)
    with pytest.raises(ValueError, match="does not hold the control founders=5"):
        study(3, control={"founders": 5})
