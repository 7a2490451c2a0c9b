/* SPDX-License-Identifier: GPL-3.0-or-later */
/* ServiceNow's Table API. The key is the record's correlation_id. */
#include "site/clock.h"
#include "site/destinations/http.h"

#define FIELDS "sysparm_fields=sys_id,number,correlation_id,active,state"

enum { MAX_TEXT = 4000, MAX_ACCESS_TOKEN = 8192 };

static const struct quoting journal = {"", "", "", {"[code", "[/code", "@["}};

/* OAuth's grant for a client that acts as itself, or for one that has a user's password. */
static bool renew_access_token(struct session *session)
{
    const struct destination *destination = session->destination;
    const char *grant = "client_credentials";
    if (destination->user)
        grant = session_print(session, "password&username=%s&password=%s",
                              session_escape(session, destination->user),
                              session_escape(session, destination->token));
    const char *form = session_print(session, "grant_type=%s&client_id=%s&client_secret=%s", grant,
                                     session_escape(session, destination->client_id),
                                     session_escape(session, destination->client_secret));

    /* Whatever went wrong here, no ticket was touched, and none can be. */
    session->renew_at = 0;
    if (!http_send(session, "POST", "/oauth_token.do", "application/x-www-form-urlencoded", form))
        return session_fail(session, TROUBLE_DOWN,
                            "no access token for this client_id and client_secret_file: %s", session->error);
    const char *token = member_string(session->answer, "access_token");
    if (!is_name(token, "-._~+/=", MAX_ACCESS_TOKEN))
        return session_fail(session, TROUBLE_DOWN,
                            "the answer has no access token; is url the instance's own address?");
    free(session->access_token);
    session->access_token = xstrdup(token);
    int64_t lifetime = member_number(session->answer, "expires_in");
    session->renew_at = clock_now() + (lifetime > 0 ? smaller(lifetime, DAY) : MINUTE) * 9 / 10;
    return true;
}

static bool call_with_token(struct session *session, const char *method, const char *path, json_t *body)
{
    const struct destination *destination = session->destination;
    if (destination->client_id && clock_now() >= session->renew_at && !renew_access_token(session))
        return false;
    if (destination->client_id)
        http_bearer_auth(session, session->access_token);
    else if (destination->user)
        http_basic_auth(session);
    else if (destination->auth == TOKEN_API_KEY)
        http_header(session, "x-sn-apikey", destination->token);
    else
        http_bearer_auth(session, destination->token);
    return http_call(session, method, session_print(session, "/api/now/table/%s%s", destination->table, path),
                     json_incref(body));
}

/* An access token may be revoked before its time. */
static bool call(struct session *session, const char *method, const char *path, json_t *body)
{
    bool succeeded = call_with_token(session, method, path, body);
    if (!succeeded && session->status == 401 && session->renew_at) {
        session->renew_at = 0;
        succeeded = call_with_token(session, method, path, body);
    }
    json_decref(body);
    return succeeded;
}

static bool take_ticket(struct session *session, const json_t *record, struct ticket *ticket)
{
    return ticket_set(session, ticket, json_object_get(record, "sys_id"), member_string(record, "number"),
                      session_print(session, "/%s.do?sys_id=", session->destination->table));
}

/* A resolved incident stays active for some days, but nobody reads it. */
static bool record_is_open(const struct session *session, const json_t *record)
{
    return !text_is(member_string(record, "active"), "false") &&
           !(text_is(session->destination->table, "incident") &&
             text_is(member_string(record, "state"), "6"));
}

static bool create(struct session *session, const struct message *message, struct ticket *ticket)
{
    json_t *record =
        json_pack("{ss ss ss}", "short_description", message->subject, "description",
                  quote(&session->pool, &journal, message->text, MAX_TEXT), "correlation_id", message->key);
    return call(session, "POST", "", http_with_fields(session, record)) &&
           take_ticket(session, json_object_get(session->answer, "result"), ticket);
}

static bool note(struct session *session, const struct ticket *ticket, const struct message *message)
{
    return call(session, "PATCH", session_print(session, "/%s", ticket->id),
                json_pack("{ss}", "work_notes", quote(&session->pool, &journal, message->text, MAX_TEXT)));
}

/* A condition that the instance does not like is dropped, so each record is checked. */
static bool find(struct session *session, const char *key, bool open_only, struct ticket *ticket)
{
    const char *query = session_print(session, "correlation_id=%s%s^ORDERBYDESCsys_created_on", key,
                                      open_only ? "^active=true" : "");
    if (!call(session, "GET",
              session_print(session, "?sysparm_query=%s&sysparm_limit=10&" FIELDS,
                            session_escape(session, query)),
              NULL))
        return false;
    const json_t *records = http_results(session, "result"), *record;
    size_t i;
    json_array_foreach (records, i, record)
        if (text_is(member_string(record, "correlation_id"), key) &&
            (!open_only || record_is_open(session, record)))
            return take_ticket(session, record, ticket);
    return records;
}

static bool is_open(struct session *session, const struct ticket *ticket, bool *open)
{
    if (!call(session, "GET", session_print(session, "/%s?" FIELDS, ticket->id), NULL))
        return false;
    const json_t *record = json_object_get(session->answer, "result");
    *open = record_is_open(session, record);
    return record || session_fail(session, TROUBLE_DOWN, "the answer gives no state of %s", ticket->name);
}

/* A journal is returned only as a display value. */
static bool read_ticket(struct session *session, const struct ticket *ticket)
{
    return call(session, "GET",
                session_print(session, "/%s?sysparm_fields=description,work_notes&sysparm_display_value=true",
                              ticket->id),
                NULL);
}

static const char *check(const struct destination *destination)
{
    if (!destination->client_id != !destination->client_secret_file)
        return "client_id: give both client_id and client_secret_file, or neither";
    if (!destination->token_file && (destination->user || !destination->client_id))
        return "token_file: missing; it holds the user's password, or an API key";
    if (destination->client_id && destination->token_file && !destination->user)
        return "user: missing; beside client_id, token_file holds that user's password";
    return NULL;
}

const struct kind kind_servicenow = {
    .name = "servicenow",
    .needs = "url",
    .takes = "user token_file client_id client_secret_file auth table fields",
    .access_hint =
        "check user and token_file, and that the account may read and write the table, as the role itil may",
    .check = check,
    .create = create,
    .note = note,
    .find = find,
    .is_open = is_open,
    .read = read_ticket,
};
