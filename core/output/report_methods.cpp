#include "core/output/report_methods.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/output/report_rows.h"
#include "core/pipeline/out_of_fold.h"
#include "core/settings/fields.h"

// Each function gives the sentences of one step. They state what the run did, which may be less than was asked for.

#include <cmath>

namespace cutpoint {
namespace {

/// A reader must be able to repeat the study, but nobody reads the names of 784 pixels.
constexpr int mostNamed = 40;

QString settingText(double value) {
    return formatNumber(value, 6);
}

QStringList dataSentences(const Run& run) {
    const DataSource& source = run.recipe.data;
    const Table& table = *run.data->train.table;
    const QString rows = formatCount((table.asRead ? *table.asRead : table).rowCount());
    QStringList sentences{field(keys::dataSeed).applies({run.recipe})
                              ? Text::tr("The data were %1 simulated rows of the example %2 (draw %3).")
                                    .arg(rows, quoted(table.name), QString::number(source.seed))
                              : Text::tr("The data were the %1 rows of %2.").arg(rows, quoted(table.name))};
    sentences << changeSentences(run);
    if (!source.edits.empty())
        sentences << Text::tr("Some rows (%1) had been added, changed or erased by hand.")
                         .arg(formatCount(source.edits.size()));
    QStringList recoded;
    for (const auto& [name, reading] : source.columns)
        if (!reading.missing.isEmpty())
            recoded << name;
    if (recoded.size() > 8)
        return sentences << Text::tr("Chosen values were read as missing in %1.").arg(quotedList(recoded));
    for (const QString& name : recoded)
        sentences
            << Text::tr("In %1, %2 counted as missing.").arg(quoted(name), quotedList(source.columns.at(name).missing));
    return sentences;
}

QStringList labelSentences(const Run& run) {
    const LabelSettings& settings = run.recipe.label;
    const Label& label = run.data->label;
    QStringList sentences{
        label.hasManyClasses()
            ? Text::tr("The classes of %1 were %2.").arg(quoted(label.column), quotedList(label.classNames(), 12))
            : Text::tr("The positive class was %1.").arg(isolated(label.positive))};
    if (!settings.classes.empty())
        sentences << Text::tr("Rows with any other value of the label counted as having none.");
    if (settings.aboveQuantile)
        sentences
            << Text::tr("That cut is the %1 quantile of the training rows.").arg(settingText(*settings.aboveQuantile));
    if (settings.aboveZ)
        sentences
            << Text::tr("That cut lies at a z-score of %1 among the training rows.").arg(settingText(*settings.aboveZ));
    return sentences;
}

QStringList leftOutSentences(const Run& run) {
    if (run.data->leftOut == 0)
        return {};
    return {(run.data->train.times
                 ? Text::tr("Rows that lacked a time, a label or another needed value (%1) were left out.")
             : run.fit->recipe.features.missing == MissingPolicy::Drop
                 ? Text::tr("Rows with a missing label or feature (%1) were left out.")
                 : Text::tr("Rows that could not be used for lack of a label or score (%1) were left out."))
                .arg(formatCount(run.data->leftOut))};
}

QStringList splineAndProductSentences(const Run& run) {
    const Encoder& encoder = run.fit->encoder;
    QStringList sentences;
    for (const Input& input : encoder.inputs) {
        QStringList knots;
        for (const double knot : input.knots)
            knots << formatNumber(input.logShift ? std::exp(knot) - *input.logShift : knot);
        if (!knots.isEmpty())
            sentences << Text::tr("%1 entered as a natural cubic spline with %2 degrees of freedom, and knots at its "
                                  "ends and at evenly spaced quantiles (%3 in the training rows).")
                             .arg(quoted(input.column), formatCount(input.knots.size() - 1), knots.join("; "));
    }
    const QStringList columns = encoder.columns();
    const auto isUsed = [&](const QString& name) { return columns.contains(run.data->train.table->column(name).name); };
    for (const Product& product : run.fit->recipe.features.products)
        if (std::ranges::all_of(product.columns, isUsed))
            sentences << (product.columns.size() == 2
                              ? Text::tr("The interaction of %1 and %2 was added.")
                                    .arg(quoted(product.columns.front()), quoted(product.columns.back()))
                              : Text::tr("All interactions among %1 were added.").arg(quotedList(product.columns)));
    return sentences;
}

QStringList referenceSentences(const Encoder& encoder) {
    QStringList references;
    for (const Input& input : encoder.inputs)
        if (input.isCategory())
            references << Text::tr("%1 for %2").arg(quoted(input.levelName(0)), quoted(input.column));
    if (references.isEmpty())
        return {};
    QString list = references.mid(0, mostNamed).join(", ");
    if (references.size() > mostNamed)
        list = Text::tr("%1 and %2 more").arg(list, formatCount(references.size() - mostNamed));
    return {
        (references.size() == 1 ? Text::tr("The reference level was %1.") : Text::tr("The reference levels were %1."))
            .arg(list)};
}

QStringList featureSentences(const Run& run) {
    const Encoder& encoder = run.fit->encoder;
    const FeatureSettings& settings = run.fit->recipe.features;
    if (encoder.inputs.empty())
        return {};
    const QStringList columns = encoder.columns();
    QStringList sentences{
        (columns.size() == 1 ? Text::tr("The one feature was %1.") : Text::tr("The features were %1."))
            .arg(quotedList(columns, mostNamed))};
    if (const qsizetype aside = run.data->features.size() - columns.size(); aside > 0)
        sentences << Text::tr("Constant, empty or redundant columns (%1) were set aside.").arg(formatCount(aside));
    for (const Input& input : encoder.inputs)
        if (input.logShift && settings.log.size() <= 8)
            sentences << (*input.logShift == 0
                              ? Text::tr("%1 entered as its natural logarithm.").arg(quoted(input.column))
                              : Text::tr("%1 entered as log(%2 + x).")
                                    .arg(quoted(input.column), settingText(*input.logShift)));
    if (settings.log.size() > 8)
        sentences << Text::tr("%1 entered as logarithms.").arg(quotedList(settings.log));

    const InputKind input = run.fit->family->input(run.fit->recipe);
    const bool hasNumbers = !std::ranges::all_of(encoder.inputs, &Input::isCategory);
    const bool imputed = std::ranges::count(run.warnings, warning_codes::missingValues, &Warning::code) > 0 &&
                         settings.missing != MissingPolicy::Drop;
    if (imputed)
        sentences << Text::tr("A missing number was replaced by the training median, and a missing category was a "
                              "level of its own.");
    if (const QStringList marked = columnsMarkedMissing(encoder); !marked.isEmpty())
        sentences << Text::tr("A 0/1 term marked the missing cells of %1.").arg(quotedList(marked));
    if (std::ranges::count(run.warnings, warning_codes::unseenLevel, &Warning::code) > 0)
        sentences << (encoder.unseen == UnseenPolicy::Commonest
                          ? Text::tr("A level that training never saw was scored as the commonest level.")
                          : Text::tr("A level that training never saw was scored as the reference level."));
    if (std::ranges::any_of(encoder.inputs, &Input::isCategory))
        sentences << (input.everyLevel
                          ? Text::tr("Categories were coded 0 or 1 for each level.")
                          : Text::tr("Categories were coded 0 or 1 for each level but a reference level."));
    if (!input.everyLevel)
        sentences << referenceSentences(encoder);
    if (hasNumbers && input.scaled)
        sentences << QStringList{
            Text::tr("Numbers were scaled to mean 0 and standard deviation 1 on the training rows."),
            Text::tr("Numbers were scaled to run from 0 to 1 on the training rows."),
            Text::tr("Numbers were not scaled.")}[static_cast<int>(settings.scaling)];
    if (hasNumbers && settings.degree > 1)
        sentences << (settings.interactions
                          ? Text::tr("Powers and products of the numbers up to degree %1 were added, giving %2 terms.")
                          : Text::tr("Powers of the numbers up to degree %1 were added, giving %2 terms."))
                         .arg(QString::number(settings.degree), formatCount(encoder.terms.size()));
    return sentences + splineAndProductSentences(run);
}

QStringList modelSentences(const Run& shown) {
    const Run& run = shown.unwound();
    const ModelFamily& family = *run.fit->family;
    QStringList sentences = run.fit->contest ? familyOf(run.recipe).methods(*run.fit, *run.data) : QStringList();
    sentences << family.methods(*run.fit, *run.data);
    if (const auto failed =
            std::ranges::count_if(run.folds, [](const Fold& fold) { return fold.fit->progress().warning.has_value(); }))
        sentences << Text::tr("%1 of the folds' models did not converge.").arg(failed);
    if (run.fit->recipe.model.classWeight == ClassWeight::Balanced)
        sentences << Text::tr("Rows were weighted so that %1 classes counted equally.")
                         .arg(run.train->many ? Text::tr("all") : Text::tr("both"));
    if (shown.rewoundTo)
        sentences << Text::tr("The results are those of the model as it stood at %1 %2.")
                         .arg(family.steps.one, formatCount(run.history[*shown.rewoundTo]->epoch));
    if (const CalibrationKind kind = shown.fit->calibrationKind(); kind != CalibrationKind::None)
        sentences << (kind == CalibrationKind::Platt
                          ? Text::tr("Scores were calibrated by Platt's method within the training rows.")
                          : Text::tr("Scores were calibrated by isotonic regression within the training rows."));
    return sentences;
}

QString tuningRows(const Run& run) {
    const TuningSource source = tuningSource(*run.unwound().fit, run.data->train);
    if (!run.folds.empty() || (!run.test && source != TuningSource::InnerFolds))
        return Text::tr("the same scores that are reported, which flatters the results");
    if (source == TuningSource::InnerFolds)
        return Text::tr("out-of-fold scores of the training rows");
    return source == TuningSource::OutOfBag ? Text::tr("out-of-bag scores of the training rows")
                                            : Text::tr("the training rows");
}

QStringList thresholdSentences(const Run& run, const Decision& decision) {
    const Verdict verdict = decide(run, decision);
    if (run.train->confidences)
        return {Text::tr("A row was given its likeliest class if that had a probability of at least %1, and was "
                         "otherwise left undecided.")
                    .arg(formatNumber(verdict.threshold))};
    if (!run.train->followsThreshold())
        return {Text::tr("Each row was given its likeliest class.")};
    QString rule = Text::tr("A row was called positive when its score was at least %1.");
    if (verdict.threshold.logOdds)
        rule = Text::tr("A row was called positive when its log-odds were at least %1.");
    else if (run.scale() == ScoreScale::Falling)
        rule = Text::tr("A row was called positive when its score was at most %1.");
    QStringList sentences{rule.arg(formatNumber(verdict.threshold.logOdds.value_or(verdict.threshold.shown)))};
    if (run.train->many)
        sentences.prepend(
            Text::tr(
                "The class %1 was the positive one, and any row not called so was given the likeliest of the others.")
                .arg(quoted(run.label().positiveName)));
    if (decision.rule == Rule::None)
        return sentences << (decision.value ? Text::tr("That threshold was set by hand.")
                                            : Text::tr("That is the default threshold."));
    QString goal = choiceOf(decision.rule).label;
    if (field(keys::thresholdTarget).applies({.decision = decision}))
        goal += ' ' + formatPercent(decision.target);
    if (decision.rule == Rule::Cost)
        goal += Text::tr(", at %1 for a false positive and %2 for a false negative")
                    .arg(settingText(decision.fpCost), settingText(decision.fnCost));
    if (verdict.warning)
        return sentences
               << Text::tr("That is the default threshold, since the goal %1 could not be reached.").arg(quoted(goal));
    sentences << Text::tr("That threshold was chosen for the goal %1 on %2.").arg(quoted(goal), tuningRows(run));
    if (verdict.expected)
        sentences << Text::tr(
            "The summary therefore judges each fold of those rows at the threshold that the other folds chose.");
    return sentences;
}

} // namespace

QString groupsSentence(const QString& column) {
    return Text::tr("Intervals and tests allow for rows with the same %1: proportions by Korn and Graubard's effective "
                    "sample size, and areas under the curve by Obuchowski's variance.")
        .arg(quoted(column));
}

QString methodsParagraph(const Run& run, const Decision& decision) {
    QStringList sentences = dataSentences(run) + labelSentences(run);
    sentences << leftOutSentences(run) << validationSentences(run) << featureSentences(run) << modelSentences(run)
              << thresholdSentences(run, decision);
    sentences << Text::tr(
        "Intervals are at 95%: Wilson's for proportions, and DeLong's for the area under the ROC curve.");
    if (run.train->many)
        sentences << Text::tr(
            "That of F1 is Wilson's for the Jaccard index, transformed. Those of mean precision, recall "
            "and F1 combine the classes' own by the method of variance estimates recovery (MOVER).");
    if (const ScoredRows& rows = *run.rows(Subset::Test); rows.thresholds.clusters())
        sentences << groupsSentence(rows.groups->column);
    sentences << Text::tr("The analysis was made with Cutpoint %1 and seed %2.")
                     .arg(CUTPOINT_VERSION, QString::number(run.recipe.seed));
    return sentences.join(' ');
}

QString methodsWithoutModel(const Run& run, const QStringList& analysis) {
    return (dataSentences(run) + labelSentences(run) + analysis).join(' ') + ' ' +
           Text::tr("The analysis was made with Cutpoint %1.").arg(CUTPOINT_VERSION);
}

QString provenance(const Run& run, double threshold) {
    const Penalty penalty = Penalty::of(run.fit->recipe);
    QString name = run.fit->family->label;
    if (penalty.l1 > 0)
        name += ", L1 " + settingText(penalty.l1);
    if (penalty.l2 > 0)
        name += ", L2 " + settingText(penalty.l2);
    const QString decided =
        run.train->confidences           ? Text::tr("confidence %1").arg(formatNumber(threshold))
        : !run.train->followsThreshold() ? Text::tr("likeliest class")
        : run.train->many
            ? Text::tr("threshold %1 for %2").arg(formatNumber(threshold), isolated(run.label().positiveName))
            : Text::tr("threshold %1").arg(formatNumber(threshold));
    return Text::tr("%1 · %2 · seed %3 · %4")
        .arg(isolated(run.data->train.table->name), name, QString::number(run.recipe.seed), decided);
}

} // namespace cutpoint
