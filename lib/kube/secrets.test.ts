import { expect, test } from '@jest/globals';
import { formatPath, Stream } from '../yaml';
import { NO_FILE, secretPartsOf } from './secrets';

const found = (text, origin = NO_FILE) =>
  secretPartsOf(new Stream(text).documents[0], origin).map(({ path }) => formatPath(path));

test.each([
  ...['password', 'clientSecret', 'api_key', 'DB_PASSWORD', 'PGPASSWORD', 'accessToken', 'dbPass', 'SECRET_KEY'].map(
    (key) => [`${key}: x`, key],
  ),
  ...[
    ...['DB_PASSWORD_PROD', 'PASSWORD_ADMIN', 'adminPasswordOld', 'TOKEN2', 'secrets', 'secretId', 'SENTRY_DSN'],
    ...['FLASK_ENV_SECRET_KEY', 'TLS_SECRET_KEY', 'DB_CONFIG_SECRET', 'EXISTING_DB_PASSWORD', 'PROXY_PASS'],
    ...['SSH_KEY', 'JWT_KEY', 'OPENAI_KEY', 'sshKey', 'password.txt', 'credentials.json', 'tls.key', 'a.io/token'],
  ].map((key) => [`${key}: x`, formatPath([key])]),
  ['credentials: {admin: x}', 'credentials.admin'],
  ['credentials: {key: x}', 'credentials.key'],
  ['passwords: {prod: [{name: a, admin: x}]}', 'passwords.prod[0].admin'],
  ['file: "passwords:\\n  admin: x"', 'file'],
  [`file: '{"passwords":{"admin":"x"}}'`, 'file'],
  ['db: user:x@tcp(db)/shop', 'db'],
  ['openAPIV3Schema: {properties: {token: {default: x}}}', 'openAPIV3Schema.properties.token.default'],
  ['password: 1234', 'password'],
  ['password: {value: x}', 'password.value'],
  ['apiKeys: [x]', 'apiKeys[0]'],
  ['env: [{name: DB_PASSWORD, value: x}, {name: MODE, value: x}]', 'env[0].value'],
  ['ops: [{op: add, path: /spec/token, value: x}]', 'ops[0].value'],
  ['args: [--port=1, --token=x]', 'args[1]'],
  ['args: [--token, x, --port]', 'args[1]'],
  ['run: login --password x', 'run'],
  ['opts: JAVA_OPTS=-Ddb.password=x', 'opts'],
  ['file: "user: a\\npassword: x"', 'file'],
  [`file: '{"user":"a","password":"x"}'`, 'file'],
  ['file: <password>x</password>', 'file'],
  ['url: postgres://user:x@host/db', 'url'],
  ['url: https://host/hook?a=b&token=x', 'url'],
  ['pem: "-----BEGIN RSA PRIVATE KEY-----"', 'pem'],
  [`applied: '{"kind":"Secret","data":{"a":"x"}}'`, 'applied'],
  ['secretGenerator: [{name: a, literals: [a=x]}]', 'secretGenerator[0].literals[0]'],
  ['patches: [{target: {kind: Secret}, patch: x}]', 'patches[0].patch'],
  ['items: [{kind: Secret, metadata: {name: a}}]', 'items[0]'],
  ['{kind: FederatedSecret, metadata: {name: a}}', ''],
  ['{kind: ExternalSecret, metadata: {name: a}, spec: {target: {template: {data: {a: x}}}}}', ''],
])('%s is secret', (text, path) => {
  expect(found(text)).toEqual([path]);
});

test.each([
  'secretName: a',
  'env: [{name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: a, key: password}}}]',
  'imagePullSecrets: [{name: a}]',
  'existingSecret: a',
  'secret: {secretName: a}',
  'automountServiceAccountToken: false',
  'tokenExpirationSeconds: 600',
  'bearerTokenFile: /var/run/token',
  'bypass: a',
  'secret: {secretName: a, defaultMode: 256, optional: true, items: [{key: tls.key, path: a}]}',
  'secrets: [{apiVersion: v1, kind: Secret, name: a, namespace: b}]',
  'serviceAccountToken: {audience: a, expirationSeconds: 600, path: token}',
  'password: {name: a, key: b}',
  'password: {valueFrom: {secretKeyRef: {name: a, key: b}}}',
  '{tlsSecret: a, imagePullSecrets: [a], existingSecretPasswordKey: a, secretProviderClass: a}',
  '{DB_PASSWORD_FILE: /a, TOKEN_URL: a, PUBLIC_KEY: a, topologyKey: a, tokenizer: a}',
  'secrets.example.com/owner: a',
  'image: nginx:1.27@sha256:abc',
  'patch: "secret:\\n  secretName: a"',
  'openAPIV3Schema: {properties: {token: {type: string, pattern: a}}}',
  'password: ""',
  'args: [--token=$(TOKEN), --token-file=/a, --password, $(PASSWORD)]',
  'url: postgres://user:${PASSWORD}@host:5432/db',
  'description: "Sent as a bearer token: see the manual."',
  'certificateRefs: [{kind: Secret, name: a}]',
  '{kind: ExternalSecret, metadata: {name: a}, spec: {data: [{secretKey: a, remoteRef: {key: b}}]}}',
])('%s is not', (text) => {
  expect(found(text)).toEqual([]);
});

test('all of an ignored file is secret', () => {
  expect(found('a: b', { isIgnored: true })).toEqual(['']);
});
