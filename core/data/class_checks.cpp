#include "core/data/class_checks.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/remedies.h"
#include "core/experiment/keys.h"

#include <algorithm>

namespace cutpoint {
namespace {

template <class Wanted>
QStringList namesWhere(const Label& label, const Wanted& wanted) {
    const QStringList names = label.classNames();
    QStringList chosen;
    for (int id = 0; id < names.size(); ++id)
        if (wanted(id))
            chosen << names[id];
    return chosen;
}

std::size_t heldOutCount(const Dataset& data, int id) {
    return data.test ? data.test->classes.counts()[id] : 0;
}

void requireManyClasses(const Dataset& data, const Recipe& recipe) {
    const std::vector<std::size_t>& counts = data.train.classes.counts();
    const QStringList unlearned =
        namesWhere(data.label, [&](int id) { return counts[id] == 0 && heldOutCount(data, id) > 1; });
    if (!unlearned.isEmpty() && recipe.validation.kind == ValidationKind::Holdout && !recipe.validation.shuffle)
        throw InputError(Text::tr("The first %1 rows have none of the class %2. Shuffle the rows (validation.shuffle).")
                             .arg(formatCount(data.train.rows.size()), quotedList(unlearned)),
                         remedies::shuffleRows());
    if (std::ssize(counts) - std::ranges::count(counts, 0U) < 2)
        throw InputError(Text::tr("The usable training rows have fewer than two of the classes of %1.")
                             .arg(quoted(data.label.column)),
                         remedies::chooseLabel());
}

void noteRareClasses(Dataset& data, const ValidationSettings& validation) {
    constexpr std::size_t usualFolds = 5;
    const std::size_t minRows = validation.kind == ValidationKind::KFold && !validation.leaveOneOut
                                    ? std::min<std::size_t>(validation.folds, 2 * usualFolds)
                                    : usualFolds;
    const auto isRare = [&](int id) { return data.train.classes.counts()[id] < minRows; };
    if (const QStringList rare = namesWhere(data.label, isRare);
        !rare.isEmpty() && validation.kind != ValidationKind::None)
        data.warnings.push_back(
            {warning_codes::rareClass,
             Text::tr("Kept as classes, but with too few rows to learn and judge them well: %1.").arg(quotedList(rare)),
             remedies::chooseClasses()});
    const auto isUnjudged = [&](int id) { return data.test && heldOutCount(data, id) == 0 && !isRare(id); };
    if (const QStringList absent = namesWhere(data.label, isUnjudged); !absent.isEmpty())
        data.warnings.push_back({warning_codes::oneClassHeldOut,
                                 Text::tr("No held-out row has the class %1, so the means over classes leave it out.")
                                     .arg(quotedList(absent))});
}

} // namespace

void requireTwoClasses(const Dataset& data, const Recipe& recipe) {
    const LabelledRows& train = data.train;
    if (data.label.hasManyClasses() || train.classes.rarest() > 0)
        return;
    if (recipe.data.example == Example::Canvas)
        throw InputError(Text::tr("Paint at least one point of each class."));
    if (train.rows.size() < train.table->rowCount() && recipe.features.missing == MissingPolicy::Drop)
        throw InputError(Text::tr("Once rows with missing values are dropped, %1 does not have both classes. Fill them "
                                  "in instead (features.missing), or use fewer features.")
                             .arg(quoted(data.label.column)),
                         Remedy{Text::tr("Fill in missing values"), keys::featuresMissing, "impute"});
    const QString cause = train.classes.counts()[1] == 0
                              ? Text::tr("No usable row has %1, so there is one class only.")
                              : Text::tr("Every usable row has %1, so there is one class only.");
    throw InputError(cause.arg(data.label.positive) + " " + Text::tr("Choose another positive class or cut."),
                     remedies::chooseLabel());
}

void noteOneClassHeldOut(Dataset& data, const ValidationSettings& validation) {
    if (data.label.hasManyClasses() || !data.test || data.test->classes.rarest() > 0)
        return;
    const QString& absent = data.test->classes.counts()[1] == 0 ? data.label.positiveName : data.label.negativeName;
    Warning warning{warning_codes::oneClassHeldOut,
                    Text::tr("No held-out row has the class %1, so their AUC is undefined.").arg(quoted(absent)) + " "};
    if (validation.kind == ValidationKind::TestFile) {
        warning.message += Text::tr("Choose a test file that has both classes.");
    } else if (data.train.classes.rarest() == 1) {
        warning.message += Text::tr("Its only row is needed for training. Add rows of that class.");
    } else if (validation.shuffle) {
        warning.message += Text::tr("Hold out more rows (validation.test_fraction).");
    } else {
        warning.message += Text::tr("Shuffle the rows (validation.shuffle).");
        warning.remedy = remedies::shuffleRows();
    }
    data.warnings.push_back(warning);
}

void noteFewHeldOut(Dataset& data, const ValidationSettings& validation) {
    constexpr std::size_t enoughRows = 20;
    if (validation.kind != ValidationKind::Holdout || !data.test)
        return;
    const std::size_t held = data.test->classes.rarest();
    if (held > 0 && held < enoughRows && held + data.train.classes.rarest() >= 5)
        data.warnings.push_back({warning_codes::fewHeldOut,
                                 Text::tr("Held-out rows of the rarest class: %1, so the results are rough. Five folds "
                                          "would test every row (validation.kind).")
                                     .arg(formatCount(held)),
                                 Remedy{Text::tr("Use five folds"), keys::validationKind, "kfold"}});
}

void checkManyClasses(Dataset& data, const Recipe& recipe) {
    requireManyClasses(data, recipe);
    noteRareClasses(data, recipe.validation);
}

} // namespace cutpoint
