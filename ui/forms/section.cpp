#include "ui/forms/section.h"

#include "core/base/text.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/forms/field_editor.h"

#include <QApplication>
#include <QBoxLayout>
#include <QToolButton>

namespace cutpoint {
namespace {

/// All have one width, so that the controls of every section line up.
class RowLabel : public QLabel {
public:
    using QLabel::QLabel;

    QSize sizeHint() const override { return QLabel::sizeHint().expandedTo({7 * font().pixelSize(), 0}); }
    QSize minimumSizeHint() const override { return sizeHint(); }
};

/// Narrow, to leave room for the control beside it.
class MoreButton : public QToolButton {
public:
    QSize sizeHint() const override { return {5 * font().pixelSize() / 3, QToolButton::sizeHint().height()}; }
    QSize minimumSizeHint() const override { return sizeHint(); }
};

void styleAsHeading(QLabel& label) {
    QFont font;
    font.setBold(true);
    font.setCapitalization(QFont::AllUppercase);
    label.setFont(font);
    label.setForegroundRole(QPalette::Link);
}

} // namespace

Section::Section(Document& document, const QString& title, QWidget* main, QWidget* parent)
    : QWidget(parent), document_(document), more_(new MoreButton) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    addRow(title, {main});
    styleAsHeading(*findChild<QLabel*>());
    rows_.front().widget->layout()->addWidget(more_);

    identify(more_, {"more", Text::tr("More settings: %1").arg(title)});
    more_->setFocusPolicy(Qt::TabFocus);
    more_->setText("···");
    more_->setFont(findChild<QLabel*>()->font());
    more_->setCheckable(true);
    connect(more_, &QToolButton::toggled, this, &Section::showRows);
    follow(document, this, [this] { showRows(); });
}

void Section::addField(const QString& key, Use use, QWidget* editor) {
    const Field& spec = field(key);
    if (!editor)
        editor = makeFieldEditor(document_, key);
    addRow(spec.type == Field::Type::Flag ? QString(" ") : spec.label, {editor}, fieldApplies(key));
    if (use == Use::Seldom) {
        seldomUsed_ << spec.label;
        more_->setToolTip(Text::tr("More: %1").arg(seldomUsed_.join(", ")));
        rows_.back().hasDefault = [this, &spec, usual = spec.get({})] {
            return spec.get(document_.experiment()) == usual;
        };
        showRows();
    } else if (spec.type == Field::Type::LogNumber) {
        addRow({}, {makeLogSlider(document_, key)}, fieldApplies(key));
    }
}

void Section::addRow(const QString& label, const std::vector<QWidget*>& controls, const Condition& applies) {
    auto* widget = new QWidget(this);
    auto* line = new QHBoxLayout(widget);
    line->setContentsMargins({});
    line->setSpacing(4);
    if (!label.isEmpty()) {
        auto* name = new RowLabel(label);
        name->setBuddy(controls.front());
        name->setToolTip(controls.front()->toolTip());
        line->addWidget(name);
    }
    for (QWidget* control : controls) {
        QSizePolicy policy = control->sizePolicy();
        policy.setHorizontalPolicy(QSizePolicy::Ignored);
        control->setSizePolicy(policy);
        line->addWidget(control, 1);
    }
    layout()->addWidget(widget);
    showRow(rows_.emplace_back(Line{widget, controls.front(), applies ? applies : [] { return true; }}));
}

Section::Condition Section::fieldApplies(const QString& key) const {
    return [this, &spec = field(key)] { return spec.applies(document_.experiment()); };
}

QWidget* Section::uncover(const QString& key) {
    auto* control = findChild<QWidget*>(key);
    const auto row = std::ranges::find_if(rows_, [&](const Line& line) { return line.widget->isAncestorOf(control); });
    if (!control || row == rows_.end())
        return nullptr;
    if (row->applies()) {
        if (row->widget->isHidden())
            more_->setChecked(true);
        return control;
    }
    const auto above = std::find_if(std::make_reverse_iterator(row), rows_.rend(), [](const Line& line) {
        return !line.widget->isHidden() && line.control->focusPolicy() != Qt::NoFocus;
    });
    return above == rows_.rend() ? nullptr : above->control;
}

void Section::showRows() {
    for (const Line& row : rows_)
        showRow(row);
    more_->setVisible(std::ranges::any_of(rows_, [](const Line& row) { return row.hasDefault && row.applies(); }));
}

void Section::showRow(const Line& row) {
    const bool wanted = !row.hasDefault || more_->isChecked() || !row.hasDefault() ||
                        row.widget->isAncestorOf(QApplication::focusWidget());
    row.widget->setVisible(wanted && row.applies());
}

} // namespace cutpoint
