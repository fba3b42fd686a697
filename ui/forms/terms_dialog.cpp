#include "ui/forms/terms_dialog.h"

#include "core/base/text.h"
#include "core/data/number_summary.h"
#include "core/experiment/feature_columns.h"
#include "core/experiment/keys.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/picker.h"
#include "ui/style/number_entry.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include <array>
#include <cmath>
#include <utility>

namespace cutpoint {
namespace {

/// More columns than this are found by searching.
constexpr std::size_t mostTermRows = 60;

/// One way for a number to enter a model.
struct Shape {
    bool logarithm = false;
    int degreesOfFreedom = 1;
    bool operator==(const Shape&) const = default;

    static Shape of(const FeatureSettings& features, const QString& column) {
        const auto spline = features.splines.find(column);
        return {features.log.contains(column), spline == features.splines.end() ? 1 : spline->second};
    }

    QString name() const {
        if (degreesOfFreedom == 1)
            return logarithm ? Text::tr("Logarithm") : Text::tr("Straight line");
        return (logarithm ? Text::tr("Spline of the logarithm, %1 df") : Text::tr("Spline, %1 df"))
            .arg(degreesOfFreedom);
    }
};

/// The usual ones, and the one in use.
std::vector<Shape> shapesWith(const Shape& current) {
    std::vector<Shape> shapes{{}, {true}, {false, 2}, {false, 3}, {false, 4}, {false, 5}, {true, 3}};
    if (std::ranges::count(shapes, current) == 0)
        shapes.push_back(current);
    return shapes;
}

QLabel* termsHeading(const QString& text) {
    auto* label = new QLabel(text);
    QFont bold;
    bold.setBold(true);
    label->setFont(bold);
    return label;
}

QLabel* nameLabel(const QString& name) {
    auto* label = new ElidedLabel({});
    label->setText(name);
    return label;
}

/// Words of one width, so that the controls after them line up.
QWidget* labelled(const QString& words, QWidget* control) {
    auto* label = new QLabel(words);
    label->setFixedWidth(4 * screenTheme().textSize);
    label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QWidget* both = row({label, control});
    static_cast<QBoxLayout*>(both->layout())->setStretch(1, 1);
    return both;
}

/// The chosen columns, or else those that the last run used.
QStringList featuresInUse(const Document& document) {
    const View& view = document.view();
    QStringList names =
        document.experiment().recipe.features.columns.value_or(view.run ? view.run->data->features : QStringList());
    names.removeIf([&](const QString& name) { return !view.table || !view.table->find(name); });
    for (QString& name : names)
        name = view.table->column(name).name;
    return names;
}

} // namespace

TermsDialog::TermsDialog(Document& document, QWidget* parent)
    : QDialog(parent), document_(document), table_(document.view().table), features_(featuresInUse(document)),
      search_(new QLineEdit), interactions_(new QVBoxLayout) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Units, splines and interactions"));
    identify(search_, {"search", tr("Search"), tr("Lists only the features whose names hold this.")});
    search_->setPlaceholderText(tr("Search %1 features").arg(formatCount(features_.size())));
    auto* rows = new QScrollArea;
    rows->setWidgetResizable(true);
    rows->setFocusPolicy(Qt::NoFocus);
    rows->setWidget(makeColumnRows());
    connect(search_, &QLineEdit::textChanged, this, [this, rows] { rows->setWidget(makeColumnRows()); });

    QLabel* problem = makeNote("problem");
    problem->setForegroundRole(QPalette::WindowText);
    const auto showProblem = [this, problem] {
        problem->setText(document_.problem() ? withoutKeys(document_.problem()->message()) : QString());
    };
    connect(&document, &Document::statusChanged, this, showProblem);
    showProblem();

    auto* bottom = new QHBoxLayout;
    bottom->addWidget(makeButton({"roundUnits", tr("Choose round units"),
                                  tr("Gives each number the power of ten that is nearest to its standard deviation.")},
                                 [this] { roundUnits(); }),
                      0, Qt::AlignBottom);
    bottom->addWidget(problem, 1);
    bottom->addWidget(makeButton({"close", tr("Close")}, [this] { accept(); }), 0, Qt::AlignBottom);

    auto* column = new QVBoxLayout(this);
    column->addWidget(search_);
    column->addWidget(rows, 1);
    column->addWidget(termsHeading(field(keys::featuresProducts).label));
    column->addLayout(interactions_);
    column->addLayout(makeInteractionAdder());
    column->addSpacing(screenTheme().textSize / 2);
    column->addLayout(bottom);
    search_->setVisible(features_.size() > 12);
    follow(document, this, [this] { listInteractions(); });
    const int em = screenTheme().textSize;
    resize(QSize(50 * em, std::min(rows->widget()->sizeHint().height(), 27 * em) + 15 * em)
               .boundedTo(roomOnScreen(*this)));
}

FeatureSettings TermsDialog::settings() const {
    FeatureSettings features = document_.experiment().recipe.features;
    renameColumns(features, [this](const QString& name) {
        const Column* column = table_ ? table_->find(name) : nullptr;
        return column ? column->name : name;
    });
    return features;
}

void TermsDialog::change(const QString& key, const Change& edit) {
    Experiment experiment = document_.experiment();
    experiment.recipe.features = settings();
    edit(experiment.recipe.features);
    // The weights of a chosen start belong to the old terms.
    experiment.recipe.solver.start.clear();
    document_.edit(experiment, field(key).label);
}

QWidget* TermsDialog::makeColumnRows() {
    auto* sheet = new QWidget;
    auto* grid = new QGridLayout(sheet);
    grid->setVerticalSpacing(3);
    for (int place = 0; const QString& heading : {tr("Feature"), tr("Enters as"), tr("Odds ratio")}) {
        grid->addWidget(termsHeading(heading), 0, place);
        grid->setColumnStretch(place, place == 2 ? 5 : 4);
        ++place;
    }
    const std::vector<int> matches = matchingNames(features_, search_->text());
    for (const int index : std::span(matches).first(std::min(matches.size(), mostTermRows))) {
        const Column& column = table_->column(features_[index]);
        grid->addWidget(nameLabel(column.name), grid->rowCount(), 0);
        if (column.isNumeric())
            addNumberRow(*grid, column.name);
        else
            addCategoryRow(*grid, column);
    }
    if (matches.size() > mostTermRows)
        grid->addWidget(new QLabel(tr("Search to find the other %1.").arg(formatCount(matches.size() - mostTermRows))),
                        grid->rowCount(), 0, 1, 3);
    grid->setRowStretch(grid->rowCount(), 1);
    return sheet;
}

void TermsDialog::addNumberRow(QGridLayout& grid, const QString& column) {
    const std::vector<Shape> shapes = shapesWith(Shape::of(settings(), column));
    QComboBox* shape =
        makeComboBox({"shape." + column, tr("How %1 enters").arg(column),
                      tr("A spline lets the log-odds bend. More degrees of freedom (df) allow more bends.")});
    for (const Shape& each : shapes)
        shape->addItem(each.name());
    connect(shape, &QComboBox::activated, this, [this, column, shapes](int index) {
        change(keys::featuresSplines, [&](FeatureSettings& features) {
            forgetTreatment(features, column);
            if (shapes[index].logarithm)
                features.log << column;
            if (shapes[index].degreesOfFreedom > 1)
                features.splines[column] = shapes[index].degreesOfFreedom;
        });
    });

    const Field& units = field(keys::featuresUnits);
    const NumberRange range{units.minimum, units.maximum};
    QComboBox* unit = makeComboBox({"unit." + column, tr("Unit of %1").arg(column),
                                    tr("The rise that the odds ratio is for. Pick one, or type it.")});
    unit->setEditable(true);
    unit->setInsertPolicy(QComboBox::NoInsert);
    unit->setCompleter(nullptr);
    for (const double step : {0.01, 0.1, 1.0, 5.0, 10.0, 100.0, 1000.0, 10'000.0})
        unit->addItem(range.textOf(step));
    const auto showChoices = [=, this] {
        const FeatureSettings features = settings();
        const Shape current = Shape::of(features, column);
        const QString text = range.textOf(features.units.contains(column) ? features.units.at(column) : 1);
        shape->setCurrentIndex(static_cast<int>(std::ranges::find(shapes, current) - shapes.begin()));
        unit->setEnabled(current.degreesOfFreedom == 1);
        unit->setCurrentIndex(unit->findText(text));
        unit->setEditText(text);
    };
    const auto commit = [=, this] {
        const std::optional<double> step = range.read(unit->currentText());
        if (!step) {
            range.refuse(unit->currentText(), *unit);
            showChoices();
            return;
        }
        change(keys::featuresUnits, [&](FeatureSettings& features) {
            features.units[column] = *step;
            if (*step == 1)
                features.units.erase(column);
        });
    };
    connect(unit, &QComboBox::activated, this, commit);
    connect(unit->lineEdit(), &QLineEdit::editingFinished, this, [unit, commit] {
        if (unit->lineEdit()->isModified())
            commit();
    });
    follow(document_, unit, showChoices);

    const int line = grid.rowCount() - 1;
    grid.addWidget(shape, line, 1);
    grid.addWidget(labelled(tr("per"), unit), line, 2);
}

void TermsDialog::addCategoryRow(QGridLayout& grid, const Column& column) {
    const QString name = column.name;
    const QStringList levels = column.coded()->levels;
    const auto reference = [=, this] {
        const FeatureSettings features = settings();
        return features.reference.contains(name) ? features.reference.at(name) : levels.value(0);
    };
    auto* picker = new Picker({"reference." + name, tr("Reference level of %1").arg(name),
                               tr("The level that the others are compared with.")},
                              [=] { return Offer{.names = levels, .picked = {reference()}}; });
    connect(picker, &Picker::picked, this, [this, name](const QStringList& picked) {
        change(keys::featuresReference, [&](FeatureSettings& features) { features.reference[name] = picked.front(); });
    });
    follow(document_, picker, [=] { picker->setSummary(reference()); });

    const int line = grid.rowCount() - 1;
    grid.addWidget(new QLabel(tr("%1 levels").arg(formatCount(levels.size()))), line, 1);
    grid.addWidget(labelled(tr("against"), picker), line, 2);
}

void TermsDialog::roundUnits() {
    change(keys::featuresUnits, [this](FeatureSettings& features) {
        for (const QString& name : features_) {
            const Column& column = table_->column(name);
            if (!column.isNumeric() || Shape::of(features, name) != Shape())
                continue;
            const Buffer<double> cells = column.values(table_->allRows());
            const bool whole = std::ranges::none_of(cells, [](double cell) { return cell > std::floor(cell); });
            const double deviation = summariseRows(column, table_->allRows()).deviation;
            const double power = std::clamp(std::round(std::log10(deviation)), whole ? 0.0 : -12.0, 12.0);
            features.units.erase(name);
            if (power != 0 && deviation > 0)
                features.units[name] = std::pow(10.0, power);
        }
    });
}

QLayout* TermsDialog::makeInteractionAdder() {
    const auto chosen = std::make_shared<QStringList>(2);
    std::array<Picker*, 2> pickers{};
    for (const int side : {0, 1})
        pickers[side] = new Picker({side == 0 ? "firstColumn" : "secondColumn",
                                    side == 0 ? tr("First column") : tr("Second column"),
                                    tr("Pick two columns to let the effect of one depend on the other.")},
                                   [=, this] {
                                       QStringList names = features_;
                                       names.removeAll(chosen->at(1 - side));
                                       return Offer{.names = names};
                                   });
    const auto show = [=] {
        for (const int side : {0, 1})
            pickers[side]->setSummary(chosen->at(side).isEmpty() ? tr("Pick a column") : chosen->at(side));
    };
    for (const int side : {0, 1})
        connect(pickers[side], &Picker::picked, this, [=, this](const QStringList& picked) {
            (*chosen)[side] = picked.front();
            if (!chosen->contains(QString())) {
                const Product product{std::exchange(*chosen, QStringList(2))};
                change(keys::featuresProducts, [&](FeatureSettings& features) {
                    const auto isSame = [&](const Product& other) {
                        return std::ranges::is_permutation(other.columns, product.columns);
                    };
                    if (std::ranges::none_of(features.products, isSame))
                        features.products.push_back(product);
                });
            }
            show();
        });
    show();

    auto* line = new QHBoxLayout;
    line->addWidget(new QLabel(tr("Add")));
    line->addWidget(pickers[0], 1);
    line->addWidget(new QLabel("×"));
    line->addWidget(pickers[1], 1);
    return line;
}

void TermsDialog::listInteractions() {
    const std::vector<Product> products = settings().products;
    if (std::exchange(listed_, products) == products)
        return;
    while (const std::unique_ptr<QLayoutItem> item{interactions_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater(); // its button may be the sender
    }
    for (const Product& product : products) {
        const QString name = product.columns.join(" × ");
        auto* line = new QWidget;
        auto* layout = new QHBoxLayout(line);
        layout->setContentsMargins({});
        layout->addWidget(nameLabel(name), 1);
        layout->addWidget(makeButton({"remove." + product.columns.join('*'), tr("Remove")}, [this, product] {
            change(keys::featuresProducts, [&](FeatureSettings& features) { std::erase(features.products, product); });
        }));
        interactions_->addWidget(line);
    }
}

} // namespace cutpoint
