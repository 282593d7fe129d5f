"""Which columns of a roster say who a student is, by the headings that course systems and people give them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tutor.core.transliterate import to_ascii

# Each list is in order of preference, and spelt as `plain_heading` spells it.
# fmt: off
_FULL_NAME = (
    "studentname", "fullname", "name", "student", "sortablename", "displayname", "learner", "participant", "pupil",
    "names", "students", "studentnames", "firstnamelastname", "firstnamesurname", "lastnamefirstname",
    "vollstandigername", "nomcomplet", "nombrecompleto", "nomecompleto", "nom", "nombre", "nome", "naam",
)
_FIRST_NAME = ("firstname", "givenname", "givennames", "forename", "first", "vorname", "prenom", "voornaam")
_LAST_NAME = (
    "lastname", "surname", "familyname", "last", "nachname", "nomdefamille", "apellidos", "apellido", "sobrenome",
    "cognome", "achternaam",
)
_LOGIN = ("user", "username", "sisloginid", "loginid", "login", "netid", "anmeldename", "benutzername")
_EMAIL = (
    "email", "emailaddress", "mail", "studentemail", "emailadresse", "adressedecourriel", "courriel",
    "direcciondecorreo", "correo",
)
_ID = (
    "studentid", "sisuserid", "idnumber", "studentnumber", "studentno", "orgdefinedid", "sid", "userid", "rollnumber",
    "rollno", "matrikelnummer", "idnummer", "numerodidentification", "numerodeid", "matricula", "id", "identifier",
)
# fmt: on
_KNOWN = frozenset((*_FULL_NAME, *_FIRST_NAME, *_LAST_NAME, *_LOGIN, *_EMAIL, *_ID))


@dataclass(frozen=True)
class RosterColumns:
    """Places in a row."""

    name: list[int]  # the parts of the name, in the order in which they are said
    ids: list[int]  # logins, then addresses, then numbers: the best for a user name comes first


def plain_heading(cell: str) -> str:
    """Spell a heading in small letters and digits alone."""
    return re.sub("[^a-z0-9]", "", to_ascii(cell[:100]).lower())


def count_known(row: Sequence[str]) -> int:
    """Count the cells that are headings of a name or an id."""
    return sum(plain_heading(cell) in _KNOWN for cell in row)


def find_columns(header: Sequence[str]) -> RosterColumns:
    """Find the columns of the name and the ids."""
    headings = [plain_heading(cell) for cell in header]

    def places(wanted: Sequence[str]) -> list[int]:
        return [headings.index(heading) for heading in wanted if heading in headings]

    full = places(_FULL_NAME)[:1]
    first = places(_FIRST_NAME)[:1]
    last = places(_LAST_NAME)[:1]
    # Beside one part of a name, a bare "Name" is the other part.
    name = (first or full) + (last or full) if first or last else full
    return RosterColumns(name=name, ids=places((*_LOGIN, *_EMAIL, *_ID)))
