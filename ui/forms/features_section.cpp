#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/figures/column_row.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/picker.h"
#include "ui/forms/sections.h"
#include "ui/forms/terms_dialog.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

#include <QJsonArray>
#include <QPushButton>

namespace cutpoint {
namespace {

/// The ticked columns. Their count follows every edit, so they are worked out only when what they rest on changes.
class FeaturePicker : public Picker {
public:
    explicit FeaturePicker(Document& document)
        : Picker(identityOf(field(keys::featuresColumns)), [this] { return offer(); }), document_(document) {
        connect(this, &Picker::picked, this, [this](const QStringList& names) {
            document_.set(keys::featuresColumns, QJsonArray::fromStringList(names));
        });
        follow(document, this, [this] { refresh(); });
        connect(&document, &Document::viewChanged, this, &FeaturePicker::refresh);
    }

private:
    struct Basis {
        TablePtr table;
        QString label;
        std::optional<QStringList> columns;
        QString group;
        QString time;
        bool operator==(const Basis&) const = default;
    };

    QString labelName() const {
        const View& view = document_.view();
        const QString& chosen = document_.experiment().recipe.label.column;
        return chosen.isEmpty() && view.run ? view.run->data->label.column : chosen;
    }

    void refresh() {
        const Recipe& recipe = document_.experiment().recipe;
        const Basis basis{document_.view().table, labelName(), recipe.features.columns, recipe.validation.group,
                          recipe.validation.time};
        if (!basis.table || basis == basis_)
            return;
        basis_ = basis;
        label_ = basis.table->find(basis.label);
        ticked_.clear();
        if (!basis.columns)
            ticked_ = defaultFeatures(*basis.table, basis.label, basis.group, basis.time);
        for (const QString& name : basis.columns.value_or(QStringList()))
            if (const Column* column = basis.table->find(name); column && isOffered(*column))
                ticked_ << column->name;
        const auto offered = std::ranges::count_if(basis.table->columns(), [this](auto& c) { return isOffered(c); });
        setSummary(ticked_.size() == 1
                       ? ticked_.front()
                       : Text::tr("%1 of %2 ticked").arg(formatCount(ticked_.size()), formatCount(offered)));
    }

    bool isOffered(const Column& column) const { return &column != label_ && !column.ignored; }

    Offer offer() const {
        Offer offer{.picked = {ticked_.begin(), ticked_.end()}, .many = true};
        if (!basis_.table)
            return offer;
        for (const Column& column : basis_.table->columns())
            if (isOffered(column)) {
                offer.names << column.name;
                offer.details << (column.isNumeric() && !column.identifier ? QString() : typeName(column));
            }
        return offer;
    }

    Document& document_;
    Basis basis_;
    const Column* label_ = nullptr;
    QStringList ticked_;
};

/// "age per 10", "age (3 df)" or "age × famhist", for each that the setting holds.
QStringList termPhrases(const FeatureSettings& features, const QString& key) {
    QStringList phrases;
    if (key == keys::featuresUnits)
        for (const auto& [column, unit] : features.units)
            phrases << Text::tr("%1 per %2").arg(isolated(column), formatNumber(unit));
    if (key == keys::featuresSplines)
        for (const auto& [column, degreesOfFreedom] : features.splines)
            phrases << Text::tr("%1 (%2 df)").arg(isolated(column), QString::number(degreesOfFreedom));
    if (key == keys::featuresProducts)
        for (const Product& product : features.products)
            phrases << product.columns.join(" × ");
    return phrases;
}

/// Says what one of the dialog's settings holds, and opens the dialog.
QWidget* makeTermsButton(Document& document, const QString& key, QWidget* parent) {
    QPushButton* button =
        makeButton(identityOf(field(key)), [&document, parent] { (new TermsDialog(document, parent))->open(); });
    follow(document, button, [&document, button, key] {
        constexpr qsizetype longest = 22;
        const QStringList phrases = termPhrases(document.experiment().recipe.features, key);
        const QString all = phrases.join(", ");
        button->setText(phrases.isEmpty()       ? Text::tr("Choose…")
                        : all.size() <= longest ? asButtonText(all)
                                                : Text::tr("%1 chosen…").arg(formatCount(phrases.size())));
        button->setToolTip(asPlainText((QStringList{field(key).help} + phrases).join('\n')));
    });
    return button;
}

} // namespace

Section* makeFeaturesSection(Document& document, QWidget* parent) {
    auto* section = new Section(document, field(keys::featuresColumns).label, new FeaturePicker(document), parent);
    const Section::Condition usesFeatures = section->fieldApplies(keys::featuresColumns);

    for (const Key key : {keys::featuresScaling, keys::featuresDegree, keys::featuresInteractions})
        section->addField(key);
    for (const Key key : {keys::featuresUnits, keys::featuresSplines, keys::featuresProducts})
        section->addField(key, Section::Use::Seldom, makeTermsButton(document, key, section));
    section->addField(keys::featuresMissing, Section::Use::Seldom);
    section->addField(keys::featuresUnseen, Section::Use::Seldom);
    follow(document, section, [=] { section->setHidden(!usesFeatures()); });
    return section;
}

} // namespace cutpoint
