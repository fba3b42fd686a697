#include "ui/panels/option_form.h"

#include "core/base/text.h"
#include "ui/style/number_entry.h"

#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>

namespace cutpoint {
namespace {

NumberRange rangeOfOption(const OptionSpec& option) {
    return option.typed == OptionSpec::Typed::Share ? NumberRange{.minimum = 1e-6, .maximum = 0.999, .share = true}
                                                    : NumberRange();
}

QString usualAdvice() {
    return Text::tr("Enter applies a number; an empty box is automatic.");
}

class OptionNumberBox : public QLineEdit {
public:
    OptionNumberBox(QMenu& menu, const OptionSpec& option, OptionChosen chosen, QLabel& advice)
        : QLineEdit(typedText(option)), menu_(menu), option_(option), chosen_(std::move(chosen)), advice_(advice) {
        setPlaceholderText(option.placeholder);
        setClearButtonEnabled(true);
        connect(this, &QLineEdit::textEdited, &advice, [&advice] { advice.setText(usualAdvice()); });
        connect(&menu, &QMenu::aboutToHide, this, [this] { commit(); });
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            if (commit())
                closeMenus(menu_);
            return;
        }
        if (event->key() == Qt::Key_Escape)
            setText(typedText(option_));
        QLineEdit::keyPressEvent(event);
    }

    void focusOutEvent(QFocusEvent* event) override {
        commit();
        QLineEdit::focusOutEvent(event);
    }

private:
    bool commit() {
        if (text() == typedText(option_))
            return true;
        const NumberRange range = rangeOfOption(option_);
        const std::optional<double> number = range.read(text());
        if (!number && !text().trimmed().isEmpty()) {
            advice_.setText(range.share ? Text::tr("Not used. Type a share, such as 2%.")
                                        : Text::tr("Not used. Type a number."));
            selectAll();
            return false;
        }
        option_.current = number ? formatExact(*number) : QString();
        setText(typedText(option_));
        chosen_(option_.key, option_.current);
        return true;
    }

    QMenu& menu_;
    OptionSpec option_;
    OptionChosen chosen_;
    QLabel& advice_;
};

QWidget* makeDropDown(const OptionSpec& option, const OptionChosen& chosen) {
    auto* const box = new QComboBox;
    for (const Choice& choice : option.choices)
        box->addItem(choice.label, choice.name);
    box->setCurrentIndex(box->findData(option.current));
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [box, chosen, key = option.key] { chosen(key, box->currentData().toString()); });
    return box;
}

/// A menu would close at a click between the editors, and take Tab for its own entries.
class MenuForm : public QWidget {
protected:
    void showEvent(QShowEvent*) override { focusNextChild(); }
    void mousePressEvent(QMouseEvent*) override {}
    void mouseReleaseEvent(QMouseEvent*) override {}

    bool focusNextPrevChild(bool next) override {
        const QList<QWidget*> editors = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        qsizetype place = editors.indexOf(focusWidget());
        do
            place = (place + editors.size() + (next ? 1 : -1)) % editors.size();
        while (editors[place]->focusPolicy() == Qt::NoFocus);
        editors[place]->setFocus(Qt::TabFocusReason);
        return true;
    }
};

} // namespace

QString typedText(const OptionSpec& option) {
    bool isNumber = false;
    const double number = option.current.toDouble(&isNumber);
    return isNumber ? rangeOfOption(option).textOf(number) : option.current;
}

void closeMenus(QMenu& menu) {
    for (QWidget* owner = &menu; qobject_cast<QMenu*>(owner); owner = owner->parentWidget())
        owner->hide();
}

QWidget* makeOptionForm(QMenu& menu, const std::vector<OptionSpec>& options, const OptionChosen& chosen) {
    auto* const form = new MenuForm;
    auto* const grid = new QGridLayout(form);
    auto* const advice = new QLabel(usualAdvice());
    advice->setObjectName("advice");
    advice->setForegroundRole(QPalette::PlaceholderText);
    int row = -1;
    int column = 0;
    QString label;
    for (const OptionSpec& option : options) {
        if (!option.label.isEmpty()) {
            label = option.label;
            auto* const name = new QLabel(label);
            name->setTextFormat(Qt::PlainText);
            grid->addWidget(name, ++row, column = 0);
        }
        QWidget* const editor = option.typed == OptionSpec::Typed::No
                                    ? makeDropDown(option, chosen)
                                    : new OptionNumberBox(menu, option, chosen, *advice);
        editor->setObjectName(option.key);
        editor->setAccessibleName(label);
        grid->addWidget(editor, row, ++column);
    }
    grid->addWidget(advice, ++row, 0, 1, -1);
    return form;
}

} // namespace cutpoint
