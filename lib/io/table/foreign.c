#include "io/table/foreign.h"

#include "base/numbers.h"

#include <string.h>

#define PYTHON(module, code) "python3 -c \"import " module "; " code "\""
#define PANDAS(call) PYTHON("pandas", "pandas." call ".to_csv('table.csv', index=False)")
#define R(table) "Rscript -e \"write.csv(" table ", 'table.csv', row.names = FALSE)\""
#define OFFICE "soffice --headless --convert-to xlsx FILE"
#define BYTES(literal) literal, sizeof(literal) - 1

typedef struct signature {
    int64_t offset;
    const char *magic;
    int64_t size;
    const char *what, *command;
} signature;

static const signature binaries[] = {
    {0, BYTES("\xD0\xCF\x11\xE0"), "an Excel workbook of the older kind (.xls), or one with a password",
     OFFICE},
    {0, BYTES("PAR1"), "a Parquet file", PANDAS("read_parquet('FILE')")},
    {0, BYTES("ARROW1"), "a Feather or Arrow file", PANDAS("read_feather('FILE')")},
    {0, BYTES("FEA1"), "a Feather file", PANDAS("read_feather('FILE')")},
    {0, BYTES("ORC"), "an ORC file", PANDAS("read_orc('FILE')")},
    {0, BYTES("$FL"), "an SPSS file", PANDAS("read_spss('FILE')")},
    {0, BYTES("<stata_dta>"), "a Stata file", PANDAS("read_stata('FILE')")},
    {1, BYTES("\2\1\0"), "a Stata file", PANDAS("read_stata('FILE')")},
    {12, BYTES("\xC2\xEA\x81\x60"), "a SAS data set", PANDAS("read_sas('FILE', encoding='latin1')")},
    {0, BYTES("X\n\0\0\0"), "an RDS file of R", R("readRDS('FILE')")},
    {0, BYTES("RDX"), "an RData file of R", R("get(load('FILE')[1])")},
    {0, BYTES("SQLite format 3"), "an SQLite database",
     "sqlite3 -header -csv FILE 'SELECT * FROM NAME' > table.csv"},
    {8, BYTES("DUCK"), "a DuckDB database", "duckdb -csv FILE 'FROM NAME' > table.csv"},
    {4, BYTES("Standard "), "an Access database", "mdb-export FILE NAME > table.csv"},
    {0, BYTES("\x89HDF"), "an HDF5 file",
     PYTHON("h5py, numpy", "numpy.save('table', h5py.File('FILE')['NAME'])")},
    {0, BYTES("MATLAB "), "a MATLAB file",
     PYTHON("numpy, scipy.io", "numpy.save('table', scipy.io.loadmat('FILE')['NAME'])")},
    {0, BYTES("LASF"), "a LAS point cloud, and no well log", "pdal translate FILE table.csv"},
    {0, BYTES("BZh"), "compressed with bzip2", "bzip2 -dc FILE > table.csv"},
    {0, BYTES("\3757zXZ"), "compressed with xz", "xz -dc FILE > table.csv"},
    {0, BYTES("\x28\xB5\x2F\xFD"), "compressed with zstd", "zstd -dc FILE > table.csv"},
    {0, BYTES("\x04\x22\x4D\x18"), "compressed with LZ4", "lz4 -dc FILE > table.csv"},
    {0, BYTES("7z\xBC\xAF"), "a 7-Zip archive", "7z x FILE"},
    {0, BYTES("Rar!\x1A"), "a RAR archive", "unrar x FILE"},
    {257, BYTES("ustar"), "a tar archive", "tar -xf FILE"},
};

static const signature texts[] = {
    {0, BYTES("%PDF-"), "a PDF document", "pdftotext -layout FILE table.txt"},
    {0, BYTES("HEADER RECORD*******"), "a SAS transport file", PANDAS("read_sas('FILE', encoding='latin1')")},
    {0, BYTES("<?xml"), "XML", PANDAS("read_xml('FILE')")},
    {0, BYTES("<!DOCTYPE"), "a web page", PANDAS("read_html('FILE')[0]")},
    {0, BYTES("<!doctype"), "a web page", PANDAS("read_html('FILE')[0]")},
    {0, BYTES("<html"), "a web page", PANDAS("read_html('FILE')[0]")},
    {0, BYTES("<table"), "a web page", PANDAS("read_html('FILE')[0]")},
};

static int32_t refuse(const char *what, const char *command) {
    return SV_FAIL(SV_ERROR_FORMAT, "this is %s, which is not read; convert it with: %s", what, command);
}

static int32_t refuse_any(const signature *signs, int64_t count, const char *start, const char *end) {
    for (const signature *sign = signs; sign < signs + count; sign++)
        if (end - start >= sign->offset + sign->size &&
            !memcmp(start + sign->offset, sign->magic, sign->size))
            return refuse(sign->what, sign->command);
    return SV_OK;
}

static const char *past_spaces(const char *at, const char *end) {
    while (at < end && *at && strchr(" \t\r\n", *at))
        at++;
    return at;
}

/* A header may start with [kg], or a row with {1}. */
static int32_t refuse_json(const char *start, const char *end) {
    const char *second = start < end ? past_spaces(start + 1, end) : end;
    if (second == end ||
        !(*start == '{' ? *second == '"' : *start == '[' && (*second == '{' || *second == '[')))
        return SV_OK;
    const bool by_lines = *start == '{' && memmem(start, end - start, "\n{", 2);
    return by_lines ? refuse("JSON Lines", PANDAS("read_json('FILE', lines=True)"))
                    : refuse("JSON", PANDAS("read_json('FILE')"));
}

/* A table's first name may well be PAR1 or ORC, but text has none of these bytes. */
static bool is_binary(const sv_input *input) {
    for (int64_t i = 0; i < input->size; i++)
        if ((unsigned char)input->block[i] < '\a')
            return true;
    return false;
}

int32_t sv_refuse_foreign(const sv_input *input, bool texts_too) {
    const char *start = input->block, *end = start + input->size;
    if (is_binary(input))
        SV_TRY(refuse_any(binaries, SV_COUNT(binaries), start, end));
    if (input->size > 1 && *start == '\x80' && start[1] >= 2 && start[1] <= 5)
        return refuse("a Python pickle", PANDAS("read_pickle('FILE')") " (which runs any code in it)");
    if (!texts_too)
        return SV_OK;
    start = past_spaces(start + 3 * sv_input_starts_with(input, "\uFEFF"), end);
    SV_TRY(refuse_any(texts, SV_COUNT(texts), start, end));
    return refuse_json(start, end);
}

int32_t sv_refuse_archive(const sv_text_set *paths) {
    if (sv_text_set_find(paths, "content.xml") >= 0)
        return refuse("an OpenDocument file (.ods)", OFFICE);
    if (sv_text_set_find(paths, "xl/workbook.bin") >= 0)
        return refuse("a binary Excel workbook (.xlsb)", OFFICE);
    if (sv_text_set_find(paths, "index/document.iwa") >= 0)
        return refuse("a spreadsheet of Apple's Numbers", OFFICE);
    const bool has_arrays = paths->count > 0 && strstr(paths->texts[0], ".npy");
    return refuse(has_arrays ? "an archive of NumPy arrays (.npz)" : "a zip archive without a workbook",
                  "unzip FILE");
}
