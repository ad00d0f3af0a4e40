//! Tests that class lists in many shapes are read correctly, and that ambiguous lists are refused.

use super::{ListedPupil, Roster};

/// Parses `text` as a class list, and describes each pupil as `name|class|aliases`.
fn read(text: &str) -> Result<String, String> {
    let pupils = Roster::parse(text.as_bytes()).map_err(|error| error.to_string())?.pupils;
    let outline = |ListedPupil { name, class, aliases, .. }: &ListedPupil| {
        format!("{name}|{}|{}", class.as_deref().unwrap_or(""), aliases.concat())
    };
    Ok(pupils.iter().map(outline).collect::<Vec<_>>().join(", "))
}

#[test]
fn a_list_is_read_as_a_school_keeps_it() {
    for (text, expected) in [
        ("Ким Дина;dina2011\r\nЛи Олег\r\n", "Ким Дина||dina2011, Ли Олег||"),
        (
            "Кружок;;\n;;\n№ п/п;Ф.И.О.;Школа\n1;Ким Дина;№5\n2;Ли Олег;№5\n;Учитель: Пак",
            "Ким Дина||, Ли Олег||",
        ),
        ("Тегі,Аты,Сыныбы\nӘбен,Әлия,9Ә\nЛи,Олег,9Ә", "Әбен Әлия|9Ә|, Ли Олег|9Ә|"),
        ("Name,Note\nKim Dina,\"late; ill\"\nLi Oleg,", "Kim Dina||late; ill, Li Oleg||"),
        ("Ким Дина;ученик\nЛи Олег;ученик", "Ким Дина||, Ли Олег||"),
        ("Club\n1. Kim Dina\n2) Li Oleg", "Kim Dina||, Li Oleg||"),
        ("1;Ли Олег;7А\n2;Ли Олег;7Б", "Ли Олег|7А|, Ли Олег|7Б|"),
        (
            "ФИО обучающегося;Дата рождения;Телефон\nКим Дина;05.05.2011;87011234567\nЛи Олег;6 мая 2011;+7 701 000 11 22",
            "Ким Дина||, Ли Олег||",
        ),
        ("ФИО;Учитель\nКим Дина;Пак Алия\nЛи Олег;Цой Иван", "Ким Дина||, Ли Олег||"),
        ("7А\nКим Дина\n7Б\nЛи Олег", "Ким Дина|7А|, Ли Олег|7Б|"),
    ] {
        assert_eq!(read(text).unwrap(), expected);
    }
}

#[test]
fn a_list_that_may_be_misread_is_refused() {
    for (text, reason) in [
        ("Ким;Дина\nЛи;Олег", "headings"),
        ("Ли Олег\nОлег Ли", "two pupils"),
        ("7А;7Б\nКим Дина;Ли Саша\nПак Максим;Серик Аян", "two people"),
        ("№;ФИО;;№;ФИО\n1;Ким Дина;;2;Ли Саша", "two people"),
        ("?асымов Ерлан\nЛи Олег", "CSV UTF-8"),
    ] {
        assert!(read(text).unwrap_err().contains(reason), "{text}");
    }
}
